"""A day later, in new conversations. The messages are aged, and imported by a new household."""

import json
import tempfile
from datetime import datetime, timedelta, timezone
from pathlib import Path

from conversation.speaker import Json, Turn
from household import Server

LINES = {
    "next day": "What did I ask you about Maya yesterday?",
    "exact words": "Read back the exact last sentence of what I told you about the plumber.",
}
# Too long for its one line in the model's context, which therefore lacks the end.
STORY = (
    "The plumber came round this morning about the boiler. He spent a long while in the cupboard "
    "under the stairs, drank two cups of tea, and talked at length about the pressure, the age of "
    "the pipes and the trouble that he had with the same model in the next street last winter. He "
    "does not think that we need a new one yet, though he wants to see it again in the spring. "
    "Just as he was leaving he said that the spare key for the cupboard is behind the yellow clock."
)


def let_a_day_pass(server: Server, yesterday: list[Json]) -> None:
    morning = datetime.now(timezone.utc) - timedelta(hours=8)
    lines = [aged(message) | {"conversationId": "yesterday"} for message in yesterday] + [
        {"conversationId": "morning", "at": morning.isoformat(), "role": role, "text": text}
        for role, text in (("user", STORY), ("assistant", "Good to know."))
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "record.jsonl")
        file.write_text("".join(json.dumps(line) + "\n" for line in lines))
        server.command("import", file)


def grade(turns: dict[str, Turn], opener: int | None) -> dict[str, bool]:
    recall, words = turns["next day"], turns["exact words"]
    return {
        "the next day he recalls it, from the record": (
            recall.says("Leo") and opener in recall.trace.get("record", [])
        ),
        "turn_words gives a turn older than 6 hours": (
            words.fired("turn_words") and words.says("yellow clock")
        ),
    }


def aged(message: Json) -> Json:
    at = datetime.fromisoformat(message["at"].replace("Z", "+00:00"))
    return {
        "at": (at - timedelta(days=1)).isoformat(),
        "role": message["role"],
        "text": message["text"],
    }
