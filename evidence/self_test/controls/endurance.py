from collections.abc import Callable

from endurance import crowd, hour, nonces
from endurance.growth import day
from endurance.growth import part as growth
from endurance.soak import part as soak
from endurance.soak import plan
from finding import Figures
from self_test.control import Break, Control
from self_test.editing import GONE, edit

FAILURE = {"kind": "notice", "text": "I could not finish that."}
DOUBT = {"kind": "unconfirmed", "text": "A message met trouble."}
# Where the turns that `soaked` adds after the plain ones are.
FAILED, UNCONFIRMED = "turns/-2", "turns/-1"


def turn(number: int, door: str, writes: bool) -> Figures:
    nonce = nonces.typed(number)
    text = f"Added the {nonce} to your list." if writes else f"What about the {nonce}?"
    asked = {"nonce": nonce, "door": door, "writes": writes, "fault": None}
    kept = {"recorded": 1, "failed": False, "items": int(writes), "receipts": int(writes)}
    return asked | kept | {"told": [{"kind": "reply", "text": text}]}


def soaked(laps: int) -> Figures:
    """The first turn writes, and the second does not."""
    turns = [turn(at, door, at % 2 == 0) for at, door in enumerate(plan.DOORS * laps)]
    if laps:
        turns.append(turn(900, "hub", False) | {"failed": True, "told": [FAILURE]})
        turns.append(turn(901, "whatsapp", True) | {"told": [DOUBT]})
    faults = dict.fromkeys(plan.FAULTS, laps)
    return {
        "turns": turns,
        "strays": [],
        "damage": [],
        "seconds": 480,
        "faults_made": faults,
        "faults_struck": dict(faults),
        "crashes": 0,
    }


def without(door: str) -> Callable[[Figures], None]:
    """Takes a door's turns out of the soak, or out of each of a crowd's rounds."""

    def spoil(observed: Figures) -> None:
        for turns in observed.get("rounds") or [observed["turns"]]:
            turns[:] = [turn for turn in turns if turn["door"] != door]

    return spoil


def called(minutes: int) -> Figures:
    samples = [[at, 300 if at < 600 else 400 + at / 200] for at in range(5, 60 * minutes, 5)]
    answers = [number % 50 > 0 for number in range(288 if minutes else 0)]
    return {"minutes": minutes, "samples": samples, "answers": answers, "alive": bool(minutes)}


def crowded(rounds: int) -> Figures:
    people = [(door, name) for door, names in crowd.PEOPLE.items() for name in names]
    marked = [(door, name, nonces.typed(at)) for at, (door, name) in enumerate(people)]
    asks = [
        crowd.ask(door, name, nonce, [f"What about the {nonce}?"], 3, 4) | {"open": [0, 6]}
        for door, name, nonce in marked
    ]
    return {"rounds": [[dict(ask) for ask in asks] for _ in range(rounds)]}


def grown(rounds: int) -> Figures:
    def visit(ms: int) -> Figures:
        return {measure: [ms] for measure in growth.MEASURES} | {"wrong": 0}

    return {
        "rows": {
            size: dict.fromkeys(growth.GROWING, days * day.TURNS)
            for size, days in growth.DAYS.items()
        },
        "megabytes": {"year": 140, "ten_years": 1400},
        "rounds": [{"year": visit(100), "ten_years": visit(200)} for _ in range(rounds)],
        "restored": {
            "backup_s": 30,
            "restore_s": 30,
            "tables": dict.fromkeys(growth.GROWING, 0),
            "files": {"compared": growth.DAYS["ten_years"] * day.TURNS, "differing": 0},
        },
    }


SOAK = {
    "lost": edit("is lost", {"turns/1/recorded": 0}),
    "recorded twice": edit("recorded twice", {"turns/1/recorded": 2}),
    "acted on twice": edit("made twice", {"turns/0/items": 2, "turns/0/receipts": 2}),
    "unanswered": edit("a reply or a notice", {"turns/1/told": []}),
    "a reply and a notice": edit("gets two", {"turns/1/told/+": FAILURE}),
    "a stray message": edit("gets two", {"strays/+": "I could not finish that."}),
    "blanked answers": edit("turn's own", {"turns/*/told/*/text": ""}),
    "another's reply": edit("turn's own", {"turns/1/told/0/text": "What about the n000003?"}),
    "a false notice": edit("notice is true", {f"{FAILED}/failed": False}),
    "a doubt in Slack": edit("notice is true", {f"{UNCONFIRMED}/door": "slack"}),
    "a false claim": edit("told so", {"turns/0/items": 0, "turns/0/receipts": 0}),
    "an untold change": edit(
        "told so", {f"{FAILED}/{field}": 1 for field in ("writes", "items", "receipts")}
    ),
    "no receipt": edit("its receipt", {"turns/0/receipts": 0}),
    "damage": edit("integrity", {"damage/+": "row 7 missing from index"}),
    "a crash": edit("by himself", {"crashes": 1}),
    "nothing but failures": edit(
        "get a reply", {"turns/*/told": [FAILURE], "turns/*/failed": True}
    ),
    **{f"skipped door ({door})": Break(without(door), "every door") for door in plan.DOORS},
    **{f"no {it}": edit("kind of fault", {f"faults_struck/{it}": 0}) for it in plan.FAULTS},
}
HOUR = {
    "a leak": edit("last sixth", {"samples": [[at, 400 + at / 100] for at in range(5, 3600, 5)]}),
    "dead": edit("last sixth", {"samples/*/1": 0}),
    "short": edit("lasted an hour", {"minutes": 30}),
    "a gap in the samples": edit("sampled throughout", {"samples": [[700, 400], [3500, 400]]}),
    "blanked answers": edit("were answered", {"answers/*": False}),
    "few questions": edit("kept coming", {"answers": [True] * 20}),
    "deaf at the end": edit("at the end", {"alive": False}),
}
CROWD = {
    "unanswered": edit("own answer", {"rounds/0/0/replies": []}),
    "answered twice": edit("own answer", {"rounds/0/0/replies/+": "What about the n000000?"}),
    "blanked answers": edit("own answer", {"rounds/*/*/replies/*": ""}),
    "another's": edit("another's", {"rounds/1/0/replies/0": "The n000000 or the n000001?"}),
    "typed after a call": edit("every round", {"rounds/0/0/began": 7}),
    "one person twice": edit("every round", {"rounds/0/0/person": "Rosa"}),
    **{f"skipped door ({door})": Break(without(door), "every round") for door in crowd.PEOPLE},
}
GROWTH = {
    **{
        f"slow ({measure})": edit(f"{words} takes", {f"rounds/*/ten_years/{measure}": [201]})
        for measure, words in growth.MEASURES.items()
    },
    "untimed": edit("recalls takes", {"rounds/*/ten_years/recall": []}),
    "blanked answers": edit("was asked", {"rounds/*/*/wrong": 9}),
    "a light year": edit("heavy year", {"rows/year/turns": 1000}),
    "only the messages grew": edit("ten times", {"rows/ten_years/items": 365 * day.TURNS}),
    "a row differs": edit("every table", {"restored/tables/receipts": 1}),
    "a skipped table": edit("every table", {"restored/tables/turns": GONE}),
    "a file differs": edit("every file", {"restored/files/differing": 1}),
    "no files": edit("every file", {"restored/files/compared": 0}),
}

CONTROLS = [
    Control("endurance/soak", soak.judge, lambda: soaked(3), lambda: soaked(0), SOAK),
    Control("endurance/hour", hour.judge, lambda: called(60), lambda: called(0), HOUR),
    Control("endurance/crowd", crowd.judge, lambda: crowded(2), lambda: crowded(0), CROWD),
    Control("endurance/growth", growth.judge, lambda: grown(3), lambda: grown(0), GROWTH),
]
