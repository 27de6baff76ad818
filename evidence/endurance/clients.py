"""The routes, as the Hub reaches them over the network and the app over its socket."""

import json
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from doors.connecting import Json

PATIENCE_S = 120
# What a request meets when Skippy is not there, or dies in the middle of it.
GONE = (OSError, HTTPException)


class Refused(Exception):
    def __init__(self, failure: Json) -> None:
        super().__init__(failure["message"])
        self.code: str = failure["code"]


class SocketConnection(HTTPConnection):
    def __init__(self, path: Path) -> None:
        super().__init__("skippy")
        self.path = path

    def connect(self) -> None:
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.settimeout(PATIENCE_S)
        self.sock.connect(str(self.path.resolve()))


@dataclass(frozen=True)
class Client:
    person: str
    # An address on the network, or the data folder.
    where: str | Path
    token: str = ""

    def get(self, route: str, **query: str) -> Any:
        with self.request(route, None, query) as answer:
            return json.load(answer)

    def chat(self, id: str, conversation: str, text: str) -> str:
        """The Hub waits for the whole reply, and the app streams it."""
        ask = {"clientTurnId": id, "conversationId": conversation, "text": text}
        if isinstance(self.where, str):
            with self.request("/api/chat", ask | {"surface": "hub"}, {}) as answer:
                return str(json.load(answer)["reply"])
        for event in self.events("/api/chat", ask | {"surface": "app"}):
            if event["type"] == "failed":
                raise Refused(event["error"])
            if event["type"] == "done":
                return str(event["answer"]["reply"])
        raise ConnectionResetError("The stream ended before the turn did.")

    def call(self, conversation: str, speech: Path) -> Iterator[Json]:
        """The events of a call whose microphone is that recording."""
        files = {"input": str(speech), "output": str(speech.with_suffix(".tape.wav"))}
        request = {"conversationId": conversation, "surface": "cli", "files": files}
        return self.events("/api/call", request)

    def events(self, route: str, body: object) -> Iterator[Json]:
        with self.request(route, body, {}, Accept="text/event-stream") as answer:
            whole = (line for line in answer if line.endswith(b"\n"))
            yield from (json.loads(line[5:]) for line in whole if line.startswith(b"data:"))

    @contextmanager
    def request(
        self, route: str, body: object, query: dict[str, str], **headers: str
    ) -> Iterator[HTTPResponse]:
        headers["Content-Type"] = "application/json"
        if isinstance(self.where, str):
            connection = HTTPConnection(urlsplit(self.where).netloc, timeout=PATIENCE_S)
            headers["Authorization"] = f"Bearer {self.token}"
        else:
            connection = SocketConnection(self.where / "socket")
            query = query | {"as": self.person}
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        with closing(connection):
            connection.request(method, f"{route}?{urlencode(query)}", sent, headers)
            with connection.getresponse() as answer:
                if answer.status != 200:
                    raise Refused(json.load(answer))
                yield answer
