"""Says things to Skippy aloud, and collects what each turn left behind."""

import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ear.assistant import AssistantError
from finding import note
from household import Server

Json = dict[str, Any]


@dataclass
class Turn:
    heard: str
    reply: str
    trace: Json
    todos: dict[str, Json]  # the whole list afterwards, by id
    receipts: list[Json]
    conversation: str
    replies: int

    def says(self, *any_of: str) -> bool:
        return any(words.lower() in self.reply.lower() for words in any_of)

    def summary(self) -> Json:
        tools = [call["tool"] for call in self.trace.get("toolsFired", [])]
        changes = [receipt["summary"] for receipt in self.receipts]
        return {"heard": self.heard, "tools": tools, "changes": changes, "reply": self.reply}

    def fired(self, *any_of: str) -> bool:
        fired = self.trace.get("toolsFired", [])
        return any(call["tool"] in any_of and not call["failed"] for call in fired)


def each_of(names: Iterable[str], turns: Mapping[str, Turn]) -> dict[str, Turn]:
    """A turn that was never taken is graded as one that was neither heard nor answered."""
    return {name: turns.get(name) or Turn("", "", {}, {}, [], "", replies=0) for name in names}


def speak(server: Server, conversation: str, words: str) -> Turn:
    """One call of one turn, with files for devices. A turn that fails is a turn with no reply."""
    known = {message["id"] for message in messages(server, conversation)}
    with tempfile.TemporaryDirectory() as folder:
        speech, tape = Path(folder, "speech.wav"), Path(folder, "tape.wav")
        server.command("say", words, "--voice", "ljspeech", "--out", speech)
        try:
            server.command("talk", "--conversation", conversation, "--audio", speech, "--out", tape)
        except AssistantError as error:
            note(str(error))
    turn = left_behind(server, conversation, known)
    note(turn.summary())
    return turn


def left_behind(server: Server, conversation: str, known: set[int]) -> Turn:
    """`known` are the ids of the messages from before the turn."""
    new = [message for message in messages(server, conversation) if message["id"] not in known]

    def text_of(role: str) -> str:
        return " ".join(message["text"] for message in new if message["role"] == role)

    return Turn(
        heard=text_of("user"),
        reply=text_of("assistant"),
        trace=server.get("/api/trace", turnId=new[-1]["turnId"]) if new else {},
        todos={item["id"]: item for item in server.get("/api/todo-list")["items"]},
        receipts=[receipt for message in new for receipt in message["receipts"]],
        conversation=conversation,
        replies=sum(message["role"] == "assistant" for message in new),
    )


def messages(server: Server, conversation: str) -> list[Json]:
    found: list[Json] = server.get("/api/messages", conversationId=conversation)
    return found
