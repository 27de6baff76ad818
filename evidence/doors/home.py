"""A household that can be killed and started again."""

import os
import signal
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from doors.connecting import vouch
from doors.door import Door
from doors.model import echo
from doors.person import Person
from ear.assistant import SKIPPY
from household import Server, serving


class Home:
    server: Server

    def __init__(self, env: Mapping[str, str], skippy: Path = SKIPPY) -> None:
        # No test may find a real microphone or loudspeaker.
        self.env = {**env, "TZ": "UTC", "ALSA_CONFIG_PATH": "/dev/null"}
        self.skippy = skippy
        self.running = ExitStack()
        # Each fake's connection, by id.
        self.connections: dict[Door, str] = {}

    def start(self) -> None:
        self.server = self.running.enter_context(serving(self.skippy, self.env))
        assert self.server.pid
        self.running.callback(os.killpg, self.server.pid, signal.SIGKILL)

    def kill(self) -> None:
        self.running.close()

    def restart(self) -> None:
        self.kill()
        self.start()

    def add(self, name: str, door: str, address: str) -> Server:
        """A new member, who is vouched for. Gives their way in."""
        self.server.post("/api/people", {"name": name})
        vouch(self.server, door, address, name)
        return self.server.as_person(name)

    def inbox(self, part: str) -> Any:
        return self.server.get("/api/inbox")[part]

    def todos(self) -> list[str]:
        return [item["name"] for item in self.server.get("/api/todo-list")["items"]]

    def record(self) -> Any:
        return self.server.get("/api/export")["lines"]


def all_answers(person: Person) -> list[str]:
    """What they have been sent, once a later message has had its answer, which is left out.

    A door keeps a chat in order, so this shows that no more is coming without waiting for a while.
    """
    last = f"marker {len(person.texts())}"
    person.say(last)
    while person.reply().text != echo(last):
        pass
    return [text for text in person.texts() if "marker" not in text]
