"""Is a supporting message among the ten best? Each conversation is one person's whole record."""

from collections.abc import Mapping
from pathlib import Path

from finding import Figures, note
from household import serving
from memory import locomo

BEST = 10
DEVELOPED_ON = {"conv-26", "conv-30"}


def measure(
    skippy: Path, env: Mapping[str, str], conversations: list[locomo.Conversation]
) -> Figures:
    hits: dict[str, list[bool]] = {}
    with serving(skippy, env) as owner:
        for talk in conversations:
            note(f"{talk.name}: {len(talk.lines)} messages")
            file = locomo.write(Path(env["SKIPPY_HOME"], "import.jsonl"), talk.lines)
            owner.command("people", "add", talk.name)
            owner.command("--as", talk.name, "import", file)
            person = owner.as_person(talk.name)
            answers = (person.get("/api/recall", query=q.text, limit=BEST) for q in talk.questions)
            hits[talk.name] = [
                any(message["at"] in question.support for message in found)
                for question, found in zip(talk.questions, answers, strict=True)
            ]

    def score(names: set[str]) -> dict[str, float]:
        asked = [hit for name in names for hit in hits[name]]
        return {"questions": len(asked), "found": sum(asked), "share": round(mean(asked), 3)}

    return {
        "all": score(set(hits)),
        "developed_on": score(set(hits) & DEVELOPED_ON),
        "held_out": score(set(hits) - DEVELOPED_ON),
        "each": {name: score({name}) for name in hits},
    }


def mean(hits: list[bool]) -> float:
    return sum(hits) / max(len(hits), 1)
