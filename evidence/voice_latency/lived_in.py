"""A household with three busy days behind it, so that every budget of the context is full."""

import atexit
import json
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from functools import cache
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


@cache
def original(skippy: Path) -> Path:
    """Indexing the messages is slow, so one household is filled, and each call gets a copy."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    with household() as env:
        fill(skippy, env | {"SKIPPY_HOME": str(folder)})
    return folder


@contextmanager
def home(skippy: Path) -> Iterator[dict[str, str]]:
    """An environment whose SKIPPY_HOME is such a household."""
    with household() as env:
        shutil.copytree(original(skippy), env["SKIPPY_HOME"], symlinks=True, dirs_exist_ok=True)
        yield env


@contextmanager
def talking(skippy: Path, env: Mapping[str, str]) -> Iterator[Assistant]:
    """`skippy talk` in a new conversation, once it has settled."""
    with listening([skippy, "talk", "--json", *CONVERSATION], env) as assistant:
        time.sleep(SETTLE_S)
        yield assistant


@contextmanager
def call(skippy: Path, speech: list[Clip], echo: bool = False) -> Iterator[tuple[Stage, Assistant]]:
    """A call with such a household, in a new room and with the stand-in model."""
    with (
        home(skippy) as env,
        staged(speech) as stage,
        talking(skippy, env | stage.env) as assistant,
    ):
        if echo:
            stage.room.add_echo()
            time.sleep(SETTLE_S)
        yield stage, assistant
