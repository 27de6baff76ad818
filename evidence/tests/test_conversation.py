"""The family conversation, spoken, with a scripted model that knows only what it is sent."""

import json
from dataclasses import replace
from datetime import date

import pytest

from conversation import family
from conversation.score import score
from conversation.scripted import Scripted
from conversation.ways import aloud
from conversation.wording import count
from doors.model import Puppet
from ear.assistant import SKIPPY


@pytest.fixture(scope="module")
def held():
    """The turns, the checks and the opener's id."""
    script = Scripted()
    with Puppet(script) as model:
        turns, checks = score(SKIPPY, model.env, aloud, script.coming)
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


def test_tool_talk_and_leaked_labels_are_counted():
    replies = ["I'll call add_todo now.", "It is on Friday [id z4pt3hqv].", "Friday at three."]
    counted = count(replies)
    assert (counted["replies_with_tool_talk"], counted["replies_with_leaked_labels"]) == (1, 1)
    assert counted["words_per_reply"] == {"median": 4, "most": 6}
