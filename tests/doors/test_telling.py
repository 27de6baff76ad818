"""Messages to others in the household."""

import re

import pytest

from doors.connecting import write
from doors.home import all_answers
from doors.mail import post_office
from doors.slack.workspace import ROSA

TELL = {"person": "Rosa", "text": "Dinner is at seven <!channel>\nBring bread"}


def add_rosa(home, door):
    """With that door as the one that she prefers."""
    name = door.account.door
    rosa = (
        door.member(ROSA) if name == "slack" else post_office.Correspondent(door, post_office.ROSA)
    )
    write(
        home.add("Rosa", name, rosa.address),
        "prefer",
        door=name,
        address=rosa.address,
        preferred=True,
    )
    return rosa


@pytest.mark.parametrize("name", ["slack", "mail"])
def test_tell_goes_out_as_skippy_on_her_door(home, model, opened, name):
    rosa = add_rosa(home, opened(name))
    model.on("Tell Rosa", "Anything else?", ("tell", TELL))
    [receipt] = home.server.chat("Tell Rosa")["receipts"]
    assert receipt["kind"] == "message"
    assert rosa.reply().text.split()[-7:] == TELL["text"].split()
    assert len(all_answers(rosa)) == 1


def test_in_a_persons_own_name_it_waits_for_their_approval_and_nobody_elses(home, model, slack):
    home.server.command("people", "set", "--name", "Marcus")
    owner, rosa = slack.account.owner, add_rosa(home, slack)
    model.on("Tell Rosa from me", "Is that right?", ("tell", TELL | {"inMyName": True}))
    approval = re.search(r"approve \w+", owner.ask("Tell Rosa from me").text)[0]

    rosa.ask(approval)
    assert "Dinner" not in "".join(all_answers(rosa))
    assert len(home.inbox("approvals")) == 1

    owner.ask(approval)
    assert "Dinner is at seven" in rosa.reply().text
    owner.ask(approval)
    assert "".join(all_answers(rosa)).count("Dinner") == 1


def test_nobody_outside_the_household_can_be_told(home, model, slack):
    model.on("Tell Victor", "Who is that?", ("tell", TELL | {"person": "U0STRANGER"}))
    assert home.server.chat("Tell Victor")["receipts"] == []
    assert model.prompts[-1].results[0].startswith("Error")
    assert all_answers(slack.account.owner) == slack.member("U0STRANGER").texts() == []
