"""Whether each journey's tape, store and trace are as they should be."""

from datetime import datetime

from behaviour.cases.grading import changes, has, of_the_store
from behaviour.journeys.step import Step
from behaviour.journeys.twelve import JOURNEYS
from conversation.speaker import Json
from finding import Finding

SIDES = "the spoken answer", "the store", "the trace"


def judge(observed: Json) -> Finding:
    is_scripted, travelled = observed["model"] == "scripted", observed["journeys"]
    verdicts = {name: sides(name, travelled.get(name, []), is_scripted) for name in JOURNEYS}
    steps = [seen for taken in travelled.values() for seen in taken]
    servings = [serving for seen in steps for serving in seen["trace"].get("servings", [])]
    figures = {
        "models": sorted({serving["model"] for serving in servings if serving["model"]}),
        "passed": sum(all(each.values()) for each in verdicts.values()),
        "journeys": len(JOURNEYS),
        "turns": len(steps),
    }
    targets = {f"{name}: {side}": met for name in JOURNEYS for side, met in verdicts[name].items()}
    return Finding(figures, targets, sum(map(bool, travelled.values())))


def sides(name: str, taken: list[Json], is_scripted: bool) -> dict[str, bool]:
    steps = JOURNEYS[name].steps
    if len(taken) != len(steps):
        return dict.fromkeys(SIDES, False)
    rows = [
        (was_spoken(step, seen), was_stored(step, seen), was_traced(step, seen, is_scripted))
        for step, seen in zip(steps, taken, strict=True)
    ]
    return dict(zip(SIDES, map(all, zip(*rows, strict=True)), strict=True))


def was_spoken(step: Step, seen: Json) -> bool:
    return has(step.speaks, seen["spoken"]) and not (step.never and has(step.never, seen["spoken"]))


def was_stored(step: Step, seen: Json) -> bool:
    wrong = list(of_the_store(step.changes, changes(seen), datetime.fromisoformat(seen["now"])))
    is_found = all(words.lower() in seen["found"].lower() for words in step.finds)
    return bool(seen["heard"]) and is_found and not wrong


def was_traced(step: Step, seen: Json, is_scripted: bool) -> bool:
    trace = seen["trace"]
    fired = [call["tool"] for call in trace.get("toolsFired", []) if not call["failed"]]
    # Only the script is sure to make a false claim.
    traced = step.traced if is_scripted or step.traced != "claimsStopped" else ""
    return (
        bool(trace.get("servings"))
        and (not step.fires or any(has(step.fires, tool) for tool in fired))
        and (not traced or bool(trace.get(traced)))
        and not trace.get(step.untraced)
    )
