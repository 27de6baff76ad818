"""A household with three busy days behind it, so that every budget of the context is full."""

import json
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from pathlib import Path

from ear.assistant import Assistant, household, listening, run
from ear.sound import Clip
from ear.stage import SETTLE_S, Stage, staged

HISTORY = Path(__file__).with_name("history.txt").read_text().splitlines()
CONVERSATION = ["--conversation", "evidence"]
MESSAGES = 900
APART = timedelta(hours=71) / MESSAGES


def fill(skippy: Path, env: Mapping[str, str]) -> None:
    start = datetime.now(timezone.utc) - APART * MESSAGES
    lines = (
        {
            "conversationId": f"earlier {index // len(HISTORY)}",
            "at": (start + APART * index).isoformat(),
            "role": "assistant" if index % 2 else "user",
            "text": HISTORY[index % len(HISTORY)],
        }
        for index in range(MESSAGES)
    )
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)
        file.flush()
        run([skippy, "import", file.name], env)
    # Has the messages indexed now, as they would have been when they were said.
    run([skippy, "recall", "dinner"], env)


@contextmanager
def call(skippy: Path, speech: list[Clip]) -> Iterator[tuple[Stage, Assistant]]:
    """`skippy talk` in a new conversation of such a household, with the stand-in model."""
    with staged(speech) as stage, household() as env:
        fill(skippy, env)
        with listening([skippy, "talk", "--json", *CONVERSATION], env | stage.env) as assistant:
            time.sleep(SETTLE_S)
            yield stage, assistant
