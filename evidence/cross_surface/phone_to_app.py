"""One conversation from a phone, with a paired token, to the app, on the socket, and back."""

import json
import random
import socket
import uuid
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from conversation.speaker import Turn, left_behind, messages
from ear.assistant import AssistantError
from finding import note
from household import Server

CONVERSATION = "errand"
COLOURS = ["green", "purple", "orange", "yellow"]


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


def hold(server: Server) -> tuple[dict[str, Turn], dict[str, bool]]:
    pairing = {"code": server.post("/api/invitation", {})["code"], "label": "Phone"}
    phone = replace(server, token=replace(server, token="").post("/pair", pairing)["token"])
    app = App(server.skippy, server.env, url="")
    colour, size = random.choice(COLOURS), str(random.randrange(28, 39))
    turns = {
        "on the phone": type_in(phone, "hub", f"Leo wants {colour} boots."),
        "in the app": type_in(app, "app", f"His size is {size}. What colour did he want?"),
        "on the phone again": type_in(phone, "hub", "What size was it?"),
    }
    thread = messages(phone, CONVERSATION)
    return turns, {
        "the app knows what the phone said": turns["in the app"].says(colour),
        "the phone knows what the app said": turns["on the phone again"].says(size),
        "both show the same thread": len(thread) == 6 and thread == messages(app, CONVERSATION),
    }


def type_in(server: Server, surface: str, text: str) -> Turn:
    known = {message["id"] for message in messages(server, CONVERSATION)}
    ask = {"clientTurnId": uuid.uuid4().hex, "conversationId": CONVERSATION, "text": text}
    server.post("/api/chat", ask | {"surface": surface})
    turn = left_behind(server, CONVERSATION, known)
    note(turn.summary())
    return turn
