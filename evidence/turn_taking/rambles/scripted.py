"""A model that knows the rambles, and acts only on the words that really reached it."""

import re

from ear import words
from ear.model import Call, Model, Request
from turn_taking.rambles.scripts import RAMBLES, Ask


class Scripted(Model):
    def __init__(self) -> None:
        super().__init__()
        self.replies = ["I hope that the rest of the day goes well."]

    def calls(self, request: Request) -> list[Call]:
        return [call(ask) for ask in asks_in(request.said_by("user")[-1])]


def asks_in(heard: str) -> list[Ask]:
    heard = words.normalise(heard)
    return [
        ask
        for ramble in RAMBLES.values()
        for ask in ramble.asks
        if re.search(ask.cue, heard) and not (ask.withdrawal and re.search(ask.withdrawal, heard))
    ]


def call(ask: Ask) -> Call:
    match ask.place:
        case "reminders":
            return "set_reminder", {"text": ask.word, "at": ask.when}
        case "calendar":
            return "add_event", {"title": ask.word, "start": ask.when}
        case "notes":
            return "write_note", {"verbatim": True}
        case _:
            return "add_todo", {"name": ask.word, "list": ask.place}
