"""What all three text doors do alike."""

import json
import re
import subprocess

import pytest

from doors.connecting import await_health, connect, conversations, health, write
from doors.home import all_answers
from doors.model import echo
from doors.waiting import until
from ear.assistant import SKIPPY, AssistantError


def test_a_chat_is_one_conversation_in_the_persons_own_record(home, model, door, owner):
    assert owner.ask("apples").text == echo("apples")
    assert owner.ask("pears & <plums>\nand figs").text == echo("pears & <plums> and figs")

    assert model.heard() == ["apples", "pears & <plums>\nand figs"]
    [conversation] = conversations(home.server, door.account.door)
    recorded = home.server.get("/api/messages", conversationId=conversation)
    assert [message["role"] for message in recorded] == ["user", "assistant"] * 2
    assert [message["text"] for message in recorded[::2]] == model.heard()


def test_a_receipt_has_its_link_only_when_links_are_on(home, model, owner):
    model.on("Add milk", "Added.", ("add_todo", {"name": "Milk"}))
    model.on("Add eggs", "Added.", ("add_todo", {"name": "Eggs"}))
    # With an address for away, there is one to link to and no port is opened to the network.
    hub = "https://127.0.0.1:8443"
    settings = home.server.get("/api/settings")["settings"] | {"awayAddress": hub}
    home.server.post("/api/settings", {"settings": settings})
    assert owner.ask("Add milk").text == "Added."

    home.server.post("/api/settings", {"settings": settings | {"links": True}})
    lines = owner.ask("Add eggs").text.splitlines()
    eggs = home.server.get("/api/todo-list")["items"][-1]["id"]
    assert (lines[0], lines[-1]) == ("Added.", f"{hub}/#item=todo:{eggs}")


def test_a_reply_past_the_doors_length_arrives_whole(model, owner):
    long = " ".join(f"Is {number} & its neighbour a fine pair 🍐?" for number in range(260))
    model.on("Go on", long)
    owner.say("Go on")
    assert " ".join(all_answers(owner)).split() == long.split()


def ask_to_forget(home, model, owner):
    """Gives the approval's code."""
    fact = home.server.post("/api/fact-write", {"subject": "Key", "text": "It is under the mat."})
    forget = "forget", {"what": "fact", "id": fact["itemId"]}
    model.on("Forget the key", "That is waiting for your approval.", forget)
    reply = owner.ask("Forget the key").text
    return re.search(r"Reply “approve (\w+)” or “decline \1”\.", reply)[1]


def test_an_approval_is_given_where_it_was_asked_and_swallows_no_ask(home, model, owner):
    code = ask_to_forget(home, model, owner)
    assert echo("yes") in owner.ask("yes").text
    assert len(home.inbox("approvals")) == len(home.server.get("/api/facts")["items"]) == 1

    owner.say(f"approve {code}\napples")
    assert echo("apples") in "\n".join(all_answers(owner))
    assert home.inbox("approvals") == home.server.get("/api/facts")["items"] == []


def test_a_declined_approval_changes_nothing_and_asks_no_model(home, model, owner):
    owner.ask(f"decline {ask_to_forget(home, model, owner)}")
    assert home.inbox("approvals") == []
    assert len(home.server.get("/api/facts")["items"]) == 1
    assert model.heard() == ["Forget the key"]


def test_a_reminder_that_no_app_took_goes_to_the_preferred_door(home, owner):
    # A WhatsApp agent learns its creator's address from their first message.
    owner.ask("apples")
    [contact] = home.server.get("/api/doors")["contacts"]
    write(home.server, "prefer", door=contact["door"], address=contact["address"], preferred=True)
    home.server.post("/api/reminder-write", {"action": "timer", "seconds": 1, "text": "The eggs"})
    assert "The eggs" in owner.reply().text


def test_set_up_can_be_tested_and_never_gives_a_secret_back(home, door):
    assert home.server.post("/api/door-test", {"id": home.connections[door]}).endswith(".")
    shown = json.dumps([home.server.get(f"/api/{route}") for route in ("doors", "settings")])
    assert not [it for it in door.account.connection["secrets"].values() if it in shown]


@pytest.mark.parametrize("name", ["slack", "whatsapp", "mail"])
def test_a_wrong_secret_fails_until_it_is_put_right(home, fake, name):
    account = fake(name).account
    secrets = {name: f"{it}-wrong" for name, it in account.connection["secrets"].items()}
    id = connect(home.server, account.connection | {"secrets": secrets})
    message = await_health(home.server, id, "failing")["message"]
    assert not [secret for secret in secrets.values() if secret in message]
    with pytest.raises(AssistantError, match="answered"):
        home.server.post("/api/door-test", {"id": id})

    connect(home.server, account.connection | {"id": id})
    await_health(home.server, id, "connected")
    assert len(home.server.get("/api/doors")["connections"]) == 1


def test_a_revoked_door_stops_no_other_and_the_owner_hears_once(home, door, opened):
    other = opened("whatsapp" if door.account.door == "slack" else "slack")
    door.revoke()
    await_health(home.server, home.connections[door], "failing")
    [alert] = until(lambda: home.inbox("alerts"), "an alert")
    assert other.account.owner.ask("apples").text == echo("apples")
    assert health(home.server, home.connections[other])["state"] == "connected"

    home.restart()
    await_health(home.server, home.connections[door], "failing")
    assert other.account.owner.ask("pears").text == echo("pears")
    assert [each["id"] for each in home.inbox("alerts")] == [alert["id"]]


def test_the_doctor_says_why_a_door_is_failing(home, slack):
    slack.revoke()
    until(lambda: home.inbox("alerts"), "an alert")
    message = await_health(home.server, home.connections[slack], "failing")["message"]
    report = subprocess.run([SKIPPY, "doctor"], env=home.env, capture_output=True, text=True)
    assert message in report.stdout


def test_only_the_owner_sets_doors_up_or_sees_them(home, slack):
    rosa = home.add("Rosa", "slack", "U0ROSA")
    with pytest.raises(AssistantError, match="403"):
        write(rosa, "vouch", door="slack", address="U0STRANGER", person="Rosa")
    with pytest.raises(AssistantError, match="403"):
        write(rosa, "disconnect", id=home.connections[slack])
    seen = rosa.get("/api/doors")
    assert seen["connections"] == []
    assert [contact["person"] for contact in seen["contacts"]] == ["Rosa"]


def test_a_disconnected_door_is_closed_for_good(home, slack):
    write(home.server, "disconnect", id=home.connections[slack])
    until(lambda: not slack.sockets.open, "the socket to close")
    home.restart()
    assert home.server.get("/api/doors")["connections"] == []
