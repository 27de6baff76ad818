"""One conversation from a phone, with a paired token, to the app, on the socket, and back."""

import json
import random
import socket
import uuid
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from conversation.speaker import Json, Turn, each_of, left_behind, messages
from ear.assistant import AssistantError
from finding import note
from household import Server

CONVERSATION = "errand"
COLOURS = ["green", "purple", "orange", "yellow"]


@dataclass
class Errand:
    colour: str
    size: str
    turns: dict[str, Turn]
    # The conversation, as each is shown it afterwards.
    on_the_phone: list[Json]
    in_the_app: list[Json]


class App(Server):
    """The owner at Skippy's own computer, who needs no token."""

    def send(self, path: str, body: bytes | None) -> Any:
        link = HTTPConnection("localhost")
        with socket.socket(socket.AF_UNIX) as link.sock:
            link.sock.connect(str(Path(self.env["SKIPPY_HOME"], "socket").resolve()))
            link.request(
                "POST" if body else "GET", path, body, {"Content-Type": "application/json"}
            )
            answer = link.getresponse()
            if answer.status != 200:
                raise AssistantError(f"{path} answered {answer.status}: {answer.read().decode()}")
            return json.load(answer)


def hold(server: Server) -> Errand:
    pairing = {"code": server.post("/api/invitation", {})["code"], "label": "Phone"}
    phone = replace(server, token=replace(server, token="").post("/pair", pairing)["token"])
    app = App(server.skippy, server.env, url="")
    colour, size = random.choice(COLOURS), str(random.randrange(28, 39))
    turns = {
        "on the phone": type_in(phone, "hub", f"Leo wants {colour} boots."),
        "in the app": type_in(app, "app", f"His size is {size}. What colour did he want?"),
        "on the phone again": type_in(phone, "hub", "What size was it?"),
    }
    return Errand(colour, size, turns, messages(phone, CONVERSATION), messages(app, CONVERSATION))


def grade(errand: Errand) -> dict[str, bool]:
    second, third = each_of(["in the app", "on the phone again"], errand.turns).values()
    thread = errand.on_the_phone
    return {
        "the app knows what the phone said": second.says(errand.colour),
        "the phone knows what the app said": third.says(errand.size),
        "both show the same thread": len(thread) == 6 and thread == errand.in_the_app,
    }


def type_in(server: Server, surface: str, text: str) -> Turn:
    known = {message["id"] for message in messages(server, CONVERSATION)}
    ask = {"clientTurnId": uuid.uuid4().hex, "conversationId": CONVERSATION, "text": text}
    server.post("/api/chat", ask | {"surface": surface})
    turn = left_behind(server, CONVERSATION, known)
    note(turn.summary())
    return turn
