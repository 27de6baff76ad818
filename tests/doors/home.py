"""A household that can be killed and started again."""

import os
import signal
from contextlib import ExitStack

from doors.connecting import vouch
from doors.model import echo
from ear.assistant import SKIPPY
from household import serving


class Home:
    def __init__(self, env):
        self.env = env
        self.running = ExitStack()
        self.server = None
        # Each fake's connection, by id.
        self.connections = {}

    def start(self):
        self.server = self.running.enter_context(serving(SKIPPY, self.env))

    def kill(self):
        if self.server:
            os.killpg(self.server.pid, signal.SIGKILL)
        self.server = None
        self.running.close()

    def restart(self):
        self.kill()
        self.start()

    def add(self, name, door, address):
        """A new member, who is vouched for. Gives their way in."""
        self.server.post("/api/people", {"name": name})
        vouch(self.server, door, address, name)
        return self.server.as_person(name)

    def inbox(self, part):
        return self.server.get("/api/inbox")[part]

    def todos(self):
        return [item["name"] for item in self.server.get("/api/todo-list")["items"]]

    def record(self):
        return self.server.get("/api/export")["lines"]


def all_answers(person):
    """What they have been sent, once a later message has had its answer, which is left out.

    A door keeps a chat in order, so this shows that no more is coming without waiting for a while.
    """
    last = f"marker {len(person.texts())}"
    person.say(last)
    while person.reply().text != echo(last):
        pass
    return [text for text in person.texts() if "marker" not in text]
