"""The family conversation, spoken, with a scripted model that knows only what it is sent."""

import json
import re
from dataclasses import replace
from datetime import date

import pytest

from conversation import family
from conversation.score import score
from ear.assistant import SKIPPY
from ear.model import Model


def parts(message):
    content = message.get("content") or []
    return [content] if isinstance(content, str) else [part["text"] for part in content]


class Scripted(Model):
    """Ids and remembered words come from the request, so a gap in the context fails a check."""

    def __init__(self):
        super().__init__()
        self.first_token_s = 0
        self.turn = ""

    def prepare(self, sent):
        everything = "\n".join(part for message in sent for part in parts(message))
        results = [parts(message)[0] for message in sent if message["role"] == "tool"]
        item = "".join(re.findall(r"Leo\" .*\[id (\w+)\]", "\n".join(results))[-1:])
        self.call, reply = None, "Sure."
        match self.turn:
            case "free":
                self.call, reply = ("free_time", {"minutes": 60}), "Most days."
            case "pick" | "day":
                reply = "Tomorrow."
            case "add":
                self.call = "add_todo", {"name": "An hour with Leo", "due": "tomorrow 15:00"}
                reply = "Added."
            case "added":
                reply = "I added an hour with Leo."
            case "move":
                self.call, reply = ("change_todo", {"id": item, "due": "15:30"}), "Moved it."
            case "line" | "time" | "time again":
                reply = re.findall(r"at (\d+(?::\d+)? PM)", "\n".join(results))[-1]
            case "length":
                reply = "An hour."
            case "first":
                opening = parts(next(message for message in sent if message["role"] == "user"))
                assert any("First message" in part for part in opening)
                reply = f"You said: {opening[-1]}"
            case "clear":
                self.call, reply = ("change_todo", {"id": item, "done": True}), "Done."
            case "next day":
                reply = "You said: " + re.findall(r'They: "([^"]*more[^"]*)"', everything)[0]
            case "exact words":
                turn = re.findall(r"plumber came.*\[id (\w+)\]", everything)[0]
                self.call = "turn_words", {"id": turn}
                reply = (
                    "".join(re.findall(r"The spare key[^.]*\.", "".join(results), re.I)) or "No."
                )
        self.replies = [reply]


@pytest.fixture(scope="module")
def held():
    """The turns, the checks and the opener's id."""
    with Scripted() as model:

        def coming(name):
            model.turn = name

        turns, checks = score(SKIPPY, {"SKIPPY_MODEL_URL": model.url}, coming)
    return turns, checks, turns["free"].trace["window"][0]


def test_a_capable_model_passes_every_check(held):
    turns, checks, _ = held
    failed = [name for name, met in checks.items() if not met]
    assert not failed, json.dumps([turn.summary() for turn in turns.values()], indent=1)


def test_the_grader_sees_a_new_item_in_place_of_a_moved_one(held):
    turns, _, opener = held
    [item] = turns["move"].todos.values()
    swapped = replace(turns["move"], todos={"other": item | {"id": "other"}})
    checks = family.grade(turns | {"move": swapped}, opener, date.today())
    assert not checks["the same item moves to 3:30 that day"]


def test_the_grader_sees_an_opener_that_was_still_in_the_window(held):
    turns, _, opener = held
    early = replace(turns["first"], trace=turns["chat 1"].trace)
    checks = family.grade(turns | {"first": early}, opener, date.today())
    assert not checks["the opener came from outside the window"]
