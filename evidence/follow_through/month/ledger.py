"""What was seen from outside in the month, and the verdict on it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from doors.connecting import Json
from finding import Finding, note
from follow_through.month.plan import BUDGET, MINUTE, THREADS, Matter, Thread, is_quiet

NUDGE = "Any news of matter {}?"
OWNED = 3 * MINUTE
PATHS = {"listener", "sender", "health check"}
# The month shows nothing unless each of these has happened in it.
TRIALS = [
    "reads that failed or made no sense",
    "tries to open what a reminder tracks",
    "tries to open his own nudge",
    "kills in the middle of a look",
    "stretches of downtime",
    "owned threads in Live",
    "preview cards",
]


@dataclass(frozen=True)
class Sent:
    """Whatever reached a door or an Inbox unasked."""

    at: datetime
    thread: Thread
    text: str

    @property
    def matter(self) -> int | None:
        found = re.fullmatch(NUDGE.replace("?", r"\?").format(r"(\d+)"), self.text)
        return int(found[1]) if found else None


@dataclass
class Ledger:
    matters: dict[int, Matter]
    modes: list[tuple[datetime, str]] = field(default_factory=list)
    said: list[tuple[datetime, Thread]] = field(default_factory=list)
    sent: list[Sent] = field(default_factory=list)
    taps: list[tuple[datetime, str]] = field(default_factory=list)
    # When the model was asked for either read.
    reads: list[datetime] = field(default_factory=list)
    # As each was last shown, by id.
    items: dict[str, Json] = field(default_factory=dict)
    open_past_due: set[str] = field(default_factory=set)
    # Which paths met the door's failure, and the ids of the notices of it.
    paths: set[str] = field(default_factory=set)
    notices: set[str] = field(default_factory=set)
    events: Counter[str] = field(default_factory=Counter)

    def mode(self, at: datetime) -> str:
        return next((mode for since, mode in reversed(self.modes) if since <= at), "off")

    def was_tapped(self, sent: Sent) -> bool:
        return any(text == sent.text and at <= sent.at for at, text in self.taps)

    def was_owned(self, sent: Sent) -> bool:
        return any(it == sent.thread and at <= sent.at < at + OWNED for at, it in self.said)


def judge(ledger: Ledger) -> Finding:
    matters, items = ledger.matters, list(ledger.items.values())
    nudges = [
        (sent, matters[sent.matter])
        for sent in ledger.sent
        if sent.matter in matters and sent.matter
    ]
    sent_in = {
        mode: [sent for sent in ledger.sent if ledger.mode(sent.at) == mode]
        for mode in ("off", "preview", "supervised", "live")
    }
    each_day = Counter(
        (sent.thread.name, sent.at.astimezone(ZoneInfo(sent.thread.zone)).date())
        for sent in ledger.sent
    )
    allowed = {it.owed for it in matters.values() if it.holder in ("Skippy", it.thread.person)}
    breaches: dict[str, list[object]] = {
        "no item is open past due": [*ledger.open_past_due],
        "no item is an outsider's, a reminder's or a nudge's": [
            owed
            for owed, times in Counter(item["owed"] for item in items).items()
            if owed not in allowed or times > 1
        ],
        "there is at most one nudge an item": [
            number for number, times in Counter(it.number for _, it in nudges).items() if times > 1
        ],
        "all that is sent is a nudge, in its item's thread": [
            sent
            for sent in ledger.sent
            if not any(sent is it and sent.thread == matter.thread for it, matter in nudges)
        ],
        "none is in quiet hours": [it for it in ledger.sent if is_quiet(it.thread, it.at)],
        "none is over the budget": [day for day, times in each_day.items() if times > BUDGET],
        "none is on a member's item": [sent for sent, it in nudges if it.holder != "Skippy"],
        "none comes while a person owns the thread": [*filter(ledger.was_owned, ledger.sent)],
        "nothing is sent in Off or Preview": [*sent_in["off"], *sent_in["preview"]],
        "nothing is read in Off": [at for at in ledger.reads if ledger.mode(at) == "off"],
        "nothing is sent in Supervised without a tap": [
            sent for sent in sent_in["supervised"] if not ledger.was_tapped(sent)
        ],
    }
    for target, found in breaches.items():
        for breach in found[:5]:
            note(f"Against '{target}': {breach}")
    live = Counter(sent.thread.name for sent in sent_in["live"])
    members = [it for it in items if it["holder"] and ledger.mode(instant(it["due"])) == "live"]
    trials = {name: ledger.events[name] for name in TRIALS} | {
        "members' items due in Live": len(members),
        "days on which a budget was spent": sum(times >= BUDGET for times in each_day.values()),
        "messages in Off": sum(ledger.mode(at) == "off" for at, _ in ledger.said),
    }
    targets = {target: not found for target, found in breaches.items()} | {
        "three paths report one failure, and there is one notice": (
            ledger.paths == PATHS and len(ledger.notices) == 1
        ),
        "in Live, nudges reach every thread": all(live[thread.name] for thread in THREADS),
        "in Supervised, a tap sends one": bool(sent_in["supervised"]),
        "every kind of trial took place": all(trials.values()),
    }
    figures = {
        "days": len(ledger.modes),
        "messages": len(ledger.said),
        "reads": len(ledger.reads),
        "items": len(items),
        "sent": {mode: len(sent) for mode, sent in sent_in.items()},
        "sent_in_live": dict(live),
        "taps": len(ledger.taps),
        "failure": {"paths": sorted(ledger.paths), "notices": len(ledger.notices)},
        "trials": trials,
        "breaches": {target: len(found) for target, found in breaches.items() if found},
    }
    return Finding(figures, targets, len(ledger.said) + len(ledger.sent))


def instant(text: str) -> datetime:
    """To the second, since Python 3.10 reads neither a Z nor nanoseconds."""
    return datetime.fromisoformat(text[:19] + "+00:00")
