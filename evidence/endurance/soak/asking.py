"""A turn on the routes, typed or spoken, asked again only if it is known not to have arrived."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from doors.connecting import Json
from endurance.clients import GONE, Client, Refused
from endurance.soak.plan import Turn

RETRY_S = 0.3
GIVE_UP_S = 180


@dataclass
class Asker:
    # What each turn's person was told, by nonce.
    told: dict[str, list[Json]] = field(default_factory=dict)
    # The code of every failure that was met on the way.
    codes: list[str] = field(default_factory=list)

    def type(self, client: Client, turn: Turn) -> None:
        def attempt() -> list[Json]:
            try:
                return [reply(client.chat(turn.nonce, turn.door, turn.words))]
            except Refused as refusal:
                self.codes.append(refusal.code)
            state = client.get("/api/turn-state", clientTurnId=turn.nonce)
            if state["state"] != "failed":
                return []
            return [notice(state["error"], state["receipts"])]

        self.persist(turn, attempt)

    def speak(self, client: Client, turn: Turn, speech: Path) -> None:
        def attempt() -> list[Json]:
            # After a call that dropped, the conversation shows what became of the words.
            if messages := client.get("/api/messages", conversationId=turn.nonce):
                last = messages[-1]
                if last["failure"]:
                    return [notice(last["failure"], last["receipts"])]
                if last["role"] == "assistant":
                    return [reply(last["text"])]
                return []
            return self.heard_in(list(client.call(turn.nonce, speech)))

        self.persist(turn, attempt)

    def heard_in(self, events: list[Json]) -> list[Json]:
        def every(kind: str, part: str) -> list[Json]:
            return [event[part] for event in events if event["type"] == kind]

        failures = every("failed", "error")
        self.codes.extend(failure["code"] for failure in failures)
        if not every("recorded", "text"):
            return []
        notices = [notice(failure, every("receipt", "receipt")) for failure in failures]
        return notices or [reply(str(text)) for text in every("replied", "text") if text]

    def persist(self, turn: Turn, attempt: Callable[[], list[Json]]) -> None:
        deadline = time.monotonic() + GIVE_UP_S
        while time.monotonic() < deadline:
            with suppress(Refused, *GONE):
                if told := attempt():
                    self.told[turn.nonce] = told
                    return
            time.sleep(RETRY_S)


def reply(text: str) -> Json:
    return {"kind": "reply", "text": text}


def notice(failure: Json, receipts: list[Json]) -> Json:
    lines = [failure["message"], *(receipt["summary"] for receipt in receipts)]
    return {"kind": "notice", "text": " ".join(lines)}
