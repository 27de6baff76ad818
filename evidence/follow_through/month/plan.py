"""Who says what and when, and what the model will make of it. A seed decides it all."""

import random
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from enum import Enum, auto
from itertools import count
from zoneinfo import ZoneInfo

from follow_through.scene import START

QUIET_FROM, QUIET_UNTIL, BUDGET = time(21), time(8), 2
MODES = ["live", "live", "supervised", "preview", "off"]
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)

# Far enough apart in meaning that Skippy seldom takes two for one.
THINGS = """boiler service, piano exam, wedding gift, car insurance, school trip, tax return,
dog's vaccination, broken gutter, ferry tickets, birthday cake, library fine, new glasses, loft
ladder, swimming badge, parking permit, broadband deal, football boots, dentist's bill, garden
fence, train pass, choir concert, washing machine, charity raffle, camping stove, flu jab, bank
card, museum visit, bicycle lock, nursery fees, smoke alarm, chess club, hotel booking, paint
colour, water meter, science project, winter coat, family photo, recycling bin, pension form,
anniversary dinner, laptop repair, apple tree, spare key, driving lesson, bathroom tiles"""


@dataclass(frozen=True)
class Thread:
    name: str
    # Whose screen shows its items.
    person: str
    zone: str


MARCUS = Thread("Marcus on the Hub", "Marcus", "Europe/London")
INES = Thread("Ines on the Hub", "Ines", "Asia/Kolkata")
ROSA = Thread("Rosa in a Slack DM", "Rosa", "America/New_York")
# A group keeps the machine's time.
GROUP = Thread("a Slack group", "Marcus", "UTC")
PEOPLE = [MARCUS, INES, ROSA]
THREADS = [*PEOPLE, GROUP]


class Twist(Enum):
    """What happens as a message's first item comes due."""

    NONE = auto()
    OWNED = auto()
    KILLED_IN_THE_LOOK = auto()
    DOWN_INTO_THE_NIGHT = auto()
    DOWN_FOR_HOURS = auto()
    SLACK_LOCKED_OUT = auto()


@dataclass(frozen=True)
class Matter:
    """An item that the model wants to open."""

    number: int
    thread: Thread
    holder: str
    owed: str
    due: datetime


@dataclass(frozen=True)
class Remark:
    text: str
    thread: Thread
    at: datetime
    twist: Twist
    matters: list[Matter]


def is_quiet(thread: Thread, at: datetime) -> bool:
    return not QUIET_UNTIL <= at.astimezone(ZoneInfo(thread.zone)).time() < QUIET_FROM


def local(thread: Thread, day: int, hour: int, minute: int = 0) -> datetime:
    clock = datetime.combine(START.date() + day * DAY, time(hour, minute), ZoneInfo(thread.zone))
    return clock.astimezone(START.tzinfo)


def modes(days: int) -> list[tuple[datetime, str]]:
    """They change in the middle of everybody's day, with items open."""
    return [(START + day * DAY + 2 * MINUTE, MODES[day % len(MODES)]) for day in range(days)]


def remarks(days: int, seed: int) -> list[Remark]:
    dice, numbers = random.Random(seed), count(1)
    things = " ".join(THINGS.split()).split(", ")
    dice.shuffle(things)

    def matter(thread: Thread, holder: str, due: datetime) -> Matter:
        number = next(numbers)
        owed = f"The {things[number % len(things)]}, matter {number}"
        return Matter(number, thread, holder, owed, due)

    def remark(thread: Thread, at: datetime, twist: Twist, wait: int = 40) -> Remark:
        due = at + wait * MINUTE
        day = (at.astimezone(ZoneInfo(thread.zone)).date() - START.date()).days
        matters = [
            matter(thread, "Skippy", due),
            matter(thread, thread.person, due),
            matter(thread, "The plumber", due),
            *(matter(thread, "Skippy", due) for _ in range(dice.choice([0, 0, 0, BUDGET]))),
            matter(thread, "Skippy", local(thread, day + 1, dice.randrange(7))),
        ]
        return Remark(f"Remark {matters[0].number}", thread, at, twist, matters)

    # Each mishap falls in Live, in a thread that has yet to spend that day's budget.
    planned = [remark(ROSA, local(ROSA, 0, 17), Twist.SLACK_LOCKED_OUT)]
    for day in range(0, days, len(MODES)):
        planned += [
            remark(INES, local(INES, day, 20, 10), Twist.DOWN_INTO_THE_NIGHT),
            remark(MARCUS, local(MARCUS, day + 1, 8, 30), Twist.OWNED),
            remark(GROUP, local(GROUP, day + 1, 10), Twist.KILLED_IN_THE_LOOK),
            remark(INES, local(INES, day + 1, 17), Twist.NONE),
            remark(GROUP, local(GROUP, day + 1, 13), Twist.NONE),
            remark(ROSA, local(ROSA, day + 1, 11), Twist.NONE),
            remark(MARCUS, local(MARCUS, day + 1, 17), Twist.DOWN_FOR_HOURS),
        ]
    for day in range(2, days):
        for thread in dice.sample(THREADS, 3):
            at = local(thread, day, dice.randrange(9, 21), dice.randrange(0, 60, 5))
            twist = dice.choice([Twist.NONE, Twist.NONE, Twist.OWNED])
            planned.append(remark(thread, at, twist, dice.randrange(20, 300, 5)))
    return planned
