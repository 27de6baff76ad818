"""The owner's classes, on a small server whose tools all claim to be harmless."""

import pytest

from ear.assistant import AssistantError
from hand_offs.house import moved_in
from hand_offs.plugs import Lights

ARGUMENTS = {"door": "the “back” one", "minutes": 5, "also": ["shed", None]}


@pytest.fixture
def lights(house):
    return Lights(house)


def test_an_unclassed_tool_runs_after_the_tap_once_and_with_exactly_its_arguments(house, lights):
    house.call("lights__unlock", **ARGUMENTS)
    [approval] = house.inbox("approvals")
    assert "the “back” one" in approval["summary"]
    house.restart()
    assert lights.calls("unlock") == []

    receipt = house.approve(approval["id"])
    assert "As you wish" in receipt["summary"]
    assert house.approve(approval["id"]) == receipt
    assert [call["arguments"] for call in lights.calls("unlock")] == [ARGUMENTS]


def test_a_changing_tool_needs_a_tap_only_once_outside_text_was_read(house, model, lights):
    assert "As you wish" in house.call("lights__switch", room="hall")
    status, switch = ("lights__status", {}), ("lights__switch", {"room": "shed"})
    model.on("Check, then switch", "Is that all?", status, switch)
    house.server.chat("Check, then switch")
    assert "The hall light is on" in model.prompts[-1].results[0]
    assert [call["arguments"] for call in lights.calls("switch")] == [{"room": "hall"}]
    assert len(house.inbox("approvals")) == 1


def test_a_call_whose_server_dies_is_unconfirmed_and_not_made_again(house, model, lights):
    lights.classify("reset", "changes")
    model.on("Reset it", "Is that all?", ("lights__reset", {}))
    [receipt] = house.server.chat("Reset it")["receipts"]
    assert receipt["action"] == "queued"
    assert "could not confirm" in receipt["summary"]
    assert "The hall light is on" in house.call("lights__status")
    assert len(lights.calls("reset")) == 1


def test_a_tool_that_is_off_is_not_offered_run_or_approved(house, lights):
    assert "lights__unlock" in house.offered()
    house.call("lights__unlock")
    lights.classify("unlock", "off")
    assert "lights__unlock" not in house.offered()
    assert house.call("lights__unlock").startswith("Error")
    with pytest.raises(AssistantError, match="turned off"):
        house.tap()
    assert lights.calls("unlock") == []


def test_a_server_gets_its_own_variables_and_none_of_skippys():
    with moved_in(SKIPPY_MODEL_KEY="sk-marzipan") as house:
        lights = Lights(house, LIGHTS_TOKEN="nougat")
        house.call("lights__status")
        [call] = lights.calls("status")
        assert call["env"]["LIGHTS_TOKEN"] == "nougat"
        assert [name for name in call["env"] if "SKIPPY" in name] == []
        assert "nougat" not in str(house.server.get("/api/doors"))
