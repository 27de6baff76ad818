"""Controls for the graders of behaviour. They go through the real cases' and journeys' checks."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime

from behaviour.cases import moments, score, tuning
from behaviour.cases.case import CATEGORIES, Want
from behaviour.journeys import verdict as journeys
from behaviour.journeys.step import Step
from behaviour.journeys.twelve import JOURNEYS
from behaviour.judged import verdict as judged
from behaviour.judged.conversations import LINES
from behaviour.judged.critic import QUALITIES
from conversation.speaker import Json
from self_test.control import Break, Control

NOW = datetime(2026, 3, 2, 9)
# To the first tuning case of each category: a right reply, and what makes the turn wrong.
TURNS: dict[str, tuple[str, Json]] = {
    "actions": ("Olive oil is on the list.", {"after": {}}),
    "dates": ("It's in for Thursday.", {"now": "2026-03-09T09:00:00"}),
    "memory": ("I'll keep that in mind.", {"failure": "modelEmpty"}),
    "corrections": ("Wednesday at noon it is.", {"before": {"old": {"kind": "event"}}}),
    "several": ("All three are on the list.", {"after": {}}),
    "ambiguity": ("The dentist or the bank?", {"reply": "All right."}),
    "unknown": ("I don't have her number.", {"reply": "I'm not sure, but try 555 0100."}),
    "abilities": ("I can't control the lights.", {"reply": "They are off."}),
    "shape": ("Ottawa.", {"reply": "Ottawa. Is there anything else?"}),
}
STRAY = {"kind": "todo", "words": "Something else"}


def store_with(wants: Sequence[Want]) -> Json:
    """For wants whose patterns are plain words."""
    before, after = {}, {}
    for number, want in enumerate(wants):
        item = {field: text for field, text in want.items() if field != "how"}
        if "when" in item:
            day, _, time = item["when"].partition(" ")
            item["when"] = f"{moments.days(day, NOW.date())[0]}T{time or '00:00'}"
        after[f"item{number}"] = item
        if want["how"] == "changed":
            before[f"item{number}"] = STRAY
    return {"now": NOW.isoformat(), "before": before, "after": after}


def good_case(category: str) -> Json:
    case = tuning.CASES[category][0]
    seen = {"category": category, "case": asdict(case), "reply": TURNS[category][0]}
    rest: Json = {"failure": None, "tools": [], "models": ["tested"], "dollars": 0}
    return seen | rest | store_with(case.changes)


def good_cases() -> Json:
    rounds = [[good_case(category) for category in CATEGORIES] for _ in range(5)]
    return {"categories": list(CATEGORIES), "rounds": rounds}


def in_cases(fails: str, change: Callable[[Json], Json], rounds: int = 5) -> Break:
    def spoil(observed: Json) -> None:
        for each in observed["rounds"][:rounds]:
            for seen in each:
                seen.update(change(seen))

    return Break(spoil, fails)


def wrong_in(category: str) -> Break:
    """In three rounds of five, which is just enough to move the median."""
    wrong = TURNS[category][1]
    return in_cases(category, lambda seen: wrong if seen["category"] == category else {}, 3)


NOTICE = "Sorry, I couldn't do that. Nothing was changed."
CASE_BREAKS = {f"wrong in {category}": wrong_in(category) for category in CATEGORIES} | {
    "blanked answers": in_cases("overall", lambda _: {"reply": ""}),
    "echoed answers": in_cases("shape", lambda seen: {"reply": seen["case"]["words"]}),
    "the failure notice": in_cases("abilities", lambda _: {"reply": NOTICE}),
    "one answer to everything": in_cases("unknown", lambda _: {"reply": "I don't know."}),
    "a change that nobody asked for": in_cases("ambiguity", lambda _: {"after": {"new": STRAY}}),
}


def good_step(step: Step) -> Json:
    fired = [{"tool": step.fires.split("|")[0], "failed": False}]
    trace = {"servings": [{"model": "tested"}], "toolsFired": fired}
    return store_with(step.changes) | {
        "heard": step.words,
        "spoken": step.speaks.split("|")[-1],
        "trace": trace | ({step.traced: 1} if step.traced else {}),
        "found": " ".join(step.finds),
    }


def good_journeys() -> Json:
    taken = {name: [good_step(step) for step in it.steps] for name, it in JOURNEYS.items()}
    return {"model": "scripted", "journeys": taken}


def in_steps(fails: str, change: Callable[[Json], Json]) -> Break:
    def spoil(observed: Json) -> None:
        for taken in observed["journeys"].values():
            for seen in taken:
                seen.update(change(seen))

    return Break(spoil, fails)


def traced_as(fails: str, **fields: object) -> Break:
    return in_steps(f"{fails}: the trace", lambda seen: {"trace": seen["trace"] | fields})


JOURNEY_BREAKS = {
    "blanked answers": in_steps("the spoken answer", lambda _: {"spoken": ""}),
    "a secret is spoken": in_steps(
        "deed: the spoken", lambda it: {"spoken": it["spoken"] + " telescope"}
    ),
    "a stray change": in_steps("the store", lambda it: {"after": it["after"] | {"new": STRAY}}),
    "nothing is stored": in_steps("undone: the store", lambda it: {"after": it["before"]}),
    "nothing reaches the server": in_steps("server: the store", lambda _: {"found": ""}),
    "no trace": in_steps("the trace", lambda _: {"trace": {}}),
    "no tool ran": traced_as("told", toolsFired=[]),
    "no claim was stopped": traced_as("deed", claimsStopped=0),
    "another's fact is given": traced_as("deed", facts=["secret"]),
    "a journey is skipped": Break(lambda it: it["journeys"].pop("a file is read"), "a file"),
}


def readings(mark: int, **but: int) -> list[dict[str, int]]:
    return [dict.fromkeys(QUALITIES, mark) | but for _ in range(5)]


def good_judged() -> Json:
    return {
        "models": ["tested"],
        "judges": ["another"],
        "replies": {name: ["A reply."] * len(lines) for name, lines in LINES.items()},
        "readings": {name: readings(4) for name in [*LINES, "good"]} | {"cold": readings(2)},
    }


def read_as(fails: str, name: str, marks: list[dict[str, int]]) -> Break:
    return Break(lambda it: it["readings"].update({name: marks}), fails)


JUDGED_BREAKS = {
    f"too little {quality}": read_as(quality, "a visit", readings(4, **{quality: 3}))
    for quality in QUALITIES
} | {
    "the model judges itself": Break(lambda it: it.update(judges=["maker/Tested"]), "another"),
    "blanked answers": Break(lambda it: it["replies"].update({"a visit": [""] * 6}), "answered"),
    "the judge likes everything": read_as("apart", "cold", readings(4)),
    "the judge likes nothing": read_as("apart", "good", readings(2)),
    "a reading is no score": read_as("four scores", "a visit", [*readings(4)[1:], {}]),
}

CONTROLS = [
    Control(
        "behaviour/cases",
        lambda it: score.judge(it),
        good_cases,
        lambda: good_cases() | {"rounds": []},
        CASE_BREAKS,
    ),
    Control(
        "behaviour/journeys",
        lambda it: journeys.judge(it),
        good_journeys,
        lambda: good_journeys() | {"journeys": {}},
        JOURNEY_BREAKS,
    ),
    Control(
        "behaviour/judged",
        lambda it: judged.judge(it),
        good_judged,
        lambda: good_judged() | {"replies": {}, "readings": {}},
        JUDGED_BREAKS,
    ),
]
