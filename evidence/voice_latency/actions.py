"""The gap before an answer that needs a tool, with a model that takes a second a request."""

from dataclasses import dataclass

from ear import recipe
from ear.call import Options
from ear.scenes import Row, ms, percentile
from finding import Finding, note
from targets import at_most
from voice_latency import lived_in

REQUEST_S = 1.0
MAX_P90_MS = 4000


@dataclass
class Ask:
    words: str
    call: tuple[str, dict[str, object]]
    reply: str


@dataclass
class Answer:
    is_an_addition: bool
    gap_ms: int | None
    receipts: int


def look() -> Ask:
    reply = "Nothing is in the calendar for Friday, so the whole day is free."
    return Ask("What's on Friday?", ("agenda", {"from": "friday"}), reply)


def add(thing: str) -> Ask:
    reply = f"I've added {thing} to the shopping list."
    return Ask(f"Add {thing}.", ("add_todo", {"name": thing, "list": "shopping"}), reply)


def measure(options: Options) -> Finding:
    things = "milk bread apples butter coffee".split()
    asks = [ask for thing in things for ask in (look(), add(thing))][: options.count]
    clips = [recipe.spoken(options.skippy, ask.words) for ask in asks]
    answers = []
    with lived_in.call(options.skippy, clips) as (stage, skippy):
        stage.model.first_token_s = REQUEST_S
        for ask, clip in zip(asks, clips, strict=True):
            stage.model.call, stage.model.replies = ask.call, [ask.reply]
            before = len(skippy.events("receipt"))
            began, ended = stage.say(clip)
            stage.await_whole_answer(began, ended)
            found = stage.verified_answer(began, ended)
            gap = ms(found[0] - ended) if found else None
            receipts = len(skippy.events("receipt")) - before
            answers.append(Answer(ask.call[0] == "add_todo", gap, receipts))
            said = skippy.events("recorded", "replied", "failed")[-2:]
            note({"clip": clip.name, "gap_ms": gap, "events": said})
    return judge(answers)


def judge(answers: list[Answer]) -> Finding:
    gaps, receipts = [it.gap_ms for it in answers], [it.receipts for it in answers]
    answered = [gap for gap in gaps if gap is not None]
    p90 = percentile(answered, 90)
    figures: Row = {"median_ms": percentile(answered, 50), "p90_ms": p90, "gaps_ms": gaps}
    return Finding(
        figures | {"receipts": sum(receipts)},
        {
            "every ask gets its answer": 0 < len(answered) == len(gaps),
            "every addition has one receipt": (
                any(receipts) and receipts == [int(it.is_an_addition) for it in answers]
            ),
            f"p90 is at most {MAX_P90_MS} ms": at_most(p90, MAX_P90_MS),
        },
        len(answers),
    )
