"""Each message is answered once, whatever goes wrong on the way."""

import pytest

from doors.connecting import await_health, open_door
from doors.door import Mishap
from doors.home import all_answers
from doors.mail import post_office
from doors.mail.letters import compose, verified
from doors.mail.post_office import SKIPPY
from doors.model import echo
from doors.slack.workspace import OWNER
from doors.waiting import until


def test_killed_between_acknowledgement_and_reply_with_more_sent_while_down(
    home, model, door, owner
):
    owner.ask("apples")
    model.stalled = True
    owner.say("pears")
    until(lambda: "pears" in model.heard() and door.acknowledged(), "the turn to begin")
    home.kill()
    model.stalled = False
    owner.say("plums")
    owner.say("figs")

    home.start()
    await_health(home.server, home.connections[door], "connected")
    assert all_answers(owner) == [echo(words) for words in ("apples", "pears", "plums", "figs")]
    assert home.record().count('"text":"pears"') == 1


def test_a_turn_killed_after_its_change_does_not_make_it_twice(home, model, slack):
    def add_and_stall(_):
        model.stalled = True
        return "add_card", {"title": "Milk"}

    model.rule, owner = add_and_stall, slack.account.owner
    owner.say("Add milk")
    until(lambda: len(model.prompts) == 2, "the model to be given the result")
    home.kill()
    model.stalled, model.rule = False, lambda prompt: echo(prompt.words)
    model.on("Add milk", "Added.", ("add_card", {"title": "Milk"}))

    home.start()
    await_health(home.server, home.connections[slack], "connected")
    assert len(all_answers(owner)) == 1
    assert [card["title"] for card in home.server.get("/api/cards")["items"]] == ["Milk"]


def test_a_message_that_comes_twice_is_answered_once(model, door, owner):
    owner.ask("apples")
    door.repeat()
    assert all_answers(owner) == [echo("apples")]
    assert model.heard().count("apples") == 1


def test_a_message_sent_as_the_socket_dies_is_answered(door, owner):
    owner.ask("apples")
    door.drop()
    owner.ask("pears")
    assert all_answers(owner) == [echo("apples"), echo("pears")]


def test_what_was_sent_before_the_door_was_connected_is_left_alone(home, model, fake):
    doors = [fake(name) for name in ("slack", "whatsapp", "mail")]
    slack, whatsapp, office = doors
    slack.workspace.store(slack.account.owner.channel, OWNER, "old", ts="1700000000.000100")
    whatsapp.creator.send("text", {"body": "old"}, age_s=3600)
    old = verified(compose(post_office.OWNER, SKIPPY, "Plans", "old").as_bytes(), post_office.OWNER)
    office.mailboxes.append(SKIPPY, old, age_s=3600)
    for door in doors:
        open_door(home.server, door.account)
        assert all_answers(door.account.owner) == []
    assert "old" not in model.heard()


@pytest.mark.parametrize(
    ("name", "mishap"),
    [
        ("slack", Mishap.RATE_LIMITED),
        ("slack", Mishap.CUT_BEFORE_TAKING),
        ("slack", Mishap.CUT_AFTER_TAKING),
        ("whatsapp", Mishap.RATE_LIMITED),
        ("whatsapp", Mishap.UNAVAILABLE),
        ("mail", Mishap.RATE_LIMITED),
        ("mail", Mishap.CUT_AFTER_TAKING),
    ],
)
def test_a_send_that_goes_wrong_arrives_once(model, opened, name, mishap):
    door = opened(name)
    door.mishaps.append(mishap)
    assert door.account.owner.ask("apples").text == echo("apples")
    assert all_answers(door.account.owner) == [echo("apples")]
    assert (door.mishaps, model.heard().count("apples")) == ([], 1)


@pytest.mark.parametrize("mishap", [Mishap.SERVER_ERROR, Mishap.CUT_AFTER_TAKING])
def test_whatsapp_cannot_be_asked_what_arrived_so_the_person_is_told(home, whatsapp, mishap):
    whatsapp.mishaps.append(mishap)
    whatsapp.creator.ask("apples")
    until(lambda: home.inbox("alerts"), "an alert")
    assert all_answers(whatsapp.creator) == [echo("apples")]
    assert len(home.inbox("alerts")) == 1


def test_a_mail_that_is_not_in_sent_may_still_have_left_so_the_person_is_told(home, office):
    # Only Gmail is known to file every mail, and Dovecot does not claim to be Gmail.
    office.mishaps.append(Mishap.CUT_BEFORE_TAKING)
    office.account.owner.say("apples")
    until(lambda: home.inbox("alerts"), "an alert")
    assert all_answers(office.account.owner) == []
    assert len(home.inbox("alerts")) == 1
