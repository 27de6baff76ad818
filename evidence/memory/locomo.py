"""LoCoMo's long conversations, as lines to import and questions to ask."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

Line = dict[str, str]

UNANSWERABLE = 5  # LoCoMo's adversarial category


@dataclass(frozen=True)
class Question:
    text: str
    support: frozenset[str]  # the times of the messages that answer it


@dataclass(frozen=True)
class Conversation:
    name: str
    lines: list[Line]
    questions: list[Question]


def load(data: Path) -> list[Conversation]:
    return list(map(conversation, json.loads((data / "memory/locomo-dev.json").read_text())))


def conversation(sample: dict[str, Any]) -> Conversation:
    """Only each message's own words are kept: no speaker's name, caption or summary."""
    talk, name = sample["conversation"], sample["sample_id"]
    lines = {}
    for session in filter(re.compile(r"session_\d+").fullmatch, talk):
        start = datetime.strptime(talk[f"{session}_date_time"], "%I:%M %p on %d %B, %Y")
        for place, said in enumerate(talk[session]):
            role = "user" if said["speaker"] == talk["speaker_a"] else "assistant"
            at = start + timedelta(seconds=20 * place)
            lines[said["dia_id"]] = line(name, at, role, said["text"])

    def question(asked: dict[str, Any]) -> Question:
        cited = re.findall(r"D\d+:\d+", " ".join(asked["evidence"]))
        return Question(asked["question"], frozenset(lines[c]["at"] for c in cited if c in lines))

    questions = (question(asked) for asked in sample["qa"] if asked["category"] != UNANSWERABLE)
    return Conversation(name, list(lines.values()), [q for q in questions if q.support])


def line(conversation: str, at: datetime, role: str, text: str) -> Line:
    moment = at.replace(tzinfo=timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {"conversationId": conversation, "at": moment, "role": role, "text": text}


def write(path: Path, lines: Iterable[Line]) -> Path:
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path
