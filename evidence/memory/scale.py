"""Recall and the start of a turn, with 100,000 messages stored.

The messages are LoCoMo's, repeated. Embedding them all would take many minutes, so each is given
the vector that Skippy made for the same text in the first part, by writing to the stopped record.
"""

import json
import shutil
import sqlite3
import statistics
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from datetime import datetime, timedelta, timezone
from pathlib import Path

from ear import model
from ear.assistant import AssistantError, household, run
from finding import Figures, note
from household import Server, serving
from memory import locomo

MESSAGES = 100_000
A_CONVERSATION = 40
APART = timedelta(minutes=15)  # which makes nearly three years
QUESTIONS = 100
WARM_UP_TURNS, TURNS = 5, 40


class Stopwatch(model.Handler):
    """A model that notes when it was asked, and answers at once."""

    asked_at = 0.0

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        Stopwatch.asked_at = time.perf_counter()
        self.begin("text/event-stream")
        self.event(delta={"content": "Hello."}, finish_reason="stop")
        self.wfile.write(b"data: [DONE]\n\n")


def measure(
    skippy: Path, embedded: Mapping[str, str], conversations: list[locomo.Conversation]
) -> Figures:
    """`embedded` is a household that has the conversations' vectors."""
    said = [line for talk in conversations for line in talk.lines]
    questions = [question.text for talk in conversations for question in talk.questions]
    questions = questions[:: max(len(questions) // QUESTIONS, 1)][:QUESTIONS]
    now = datetime.now(timezone.utc)
    with ExitStack() as stack:
        stand_in = stack.enter_context(model.Model())
        stand_in.RequestHandlerClass = Stopwatch
        empty, old, recent = (
            stack.enter_context(household()) | {"SKIPPY_MODEL_URL": stand_in.url} for _ in range(3)
        )
        note(f"importing {MESSAGES} messages")
        import_s = fill(skippy, old, repeated(said, MESSAGES, now - timedelta(days=4)))
        copy_vectors(record(embedded), record(old))
        shutil.copy(record(old), record(recent))
        fill(skippy, recent, repeated(said, timedelta(days=3) // APART, now))

        homes = {"empty": empty, "full": old, "full_with_three_days": recent}
        servers = {name: stack.enter_context(serving(skippy, env)) for name, env in homes.items()}
        for server in servers.values():
            server.get("/api/recall", query="This loads the embedder")
        recalls = [recall_ms(servers["full"], question) for question in questions]
        # They take turns, so that the machine's moods fall on all alike.
        starts = [
            {name: start_ms(server, question) for name, server in servers.items()}
            for question in questions[: WARM_UP_TURNS + TURNS]
        ][WARM_UP_TURNS:]
    return {
        "messages": MESSAGES,
        "import_s": round(import_s, 1),
        "recall_ms": {
            "median": round(statistics.median(recalls), 1),
            "p95": round(statistics.quantiles(recalls, n=20)[-1], 1),
            "most": round(max(recalls), 1),
        },
        "turn_start_median_ms": {
            name: round(statistics.median(start[name] for start in starts), 2) for name in homes
        },
    }


def repeated(said: list[locomo.Line], count: int, until: datetime) -> Iterator[locomo.Line]:
    for place in range(count):
        name = f"{until:%F}-{place // A_CONVERSATION}"
        role, text = ("user", "assistant")[place % 2], said[place % len(said)]["text"]
        yield locomo.line(name, until - (count - place) * APART, role, text)


def fill(skippy: Path, env: Mapping[str, str], lines: Iterator[locomo.Line]) -> float:
    file = locomo.write(Path(env["SKIPPY_HOME"], "import.jsonl"), lines)
    began = time.perf_counter()
    run([skippy, "import", file], env)
    return time.perf_counter() - began


def record(env: Mapping[str, str]) -> Path:
    return Path(env["SKIPPY_HOME"], "skippy.db")


def copy_vectors(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reading:
        rows = reading.execute(
            "SELECT text, sketch, vector FROM messages JOIN meanings ON message_id = id"
        )
        # A sketch begins with its message's id.
        known = {text: (sketch[8:], vector) for text, sketch, vector in rows if vector}
    with closing(sqlite3.connect(target)) as writing, writing:
        # Skippy embeds the last itself, and bundles all the sketches as it does.
        for number, text in writing.execute("SELECT id, text FROM messages").fetchall()[:-1]:
            if text not in known:
                raise AssistantError(f"Skippy made no vector for {json.dumps(text)}.")
            signs, vector = known[text]
            writing.execute(
                "UPDATE meanings SET sketch = ?, vector = ? WHERE message_id = ?",
                (number.to_bytes(8, "little") + signs, vector, number),
            )


def recall_ms(server: Server, question: str) -> float:
    began = time.perf_counter()
    if not server.get("/api/recall", query=question):
        raise AssistantError(f"Recall found nothing for {json.dumps(question)}.")
    return (time.perf_counter() - began) * 1000


def start_ms(server: Server, text: str) -> float:
    """From sending a message until the model has the whole request."""
    time.sleep(0.1)  # for what the last turn does after its reply
    began = time.perf_counter()
    server.chat(text)
    return (Stopwatch.asked_at - began) * 1000
