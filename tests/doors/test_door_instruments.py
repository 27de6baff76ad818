"""The instruments' own parts, on the doors that are quick enough for a test."""

import json
from functools import partial

import pytest

from conversation import ways
from conversation.score import hold, judge
from conversation.scripted import Scripted
from cross_surface import phone_to_app
from cross_surface.scripted import answer
from doors import real
from doors.connecting import open_door
from doors.mail.dovecot import PASSWORD
from doors.model import Prompt, echo
from doors.slack.service import OWNERS_TOKEN
from ear.assistant import SKIPPY


def test_a_capable_model_holds_the_family_conversation_in_slack(model, monkeypatch):
    monkeypatch.setattr(ways, "SETTLE_S", 0)
    model.rule = script = Scripted()
    checks = judge(hold(SKIPPY, model.env, partial(ways.on_fake, "slack"), script.coming)).targets
    assert [name for name, met in checks.items() if not met] == []


def test_a_thread_goes_from_a_phone_to_the_app_and_back(home, model):
    model.rule = answer
    checks = phone_to_app.grade(phone_to_app.hold(home.server))
    assert [name for name, met in checks.items() if not met] == []


def test_the_cross_surface_script_knows_only_what_it_is_sent():
    question = {"role": "user", "content": "Where did we decide to have the birthday lunch?"}
    decision = {"role": "user", "content": "We have decided on the Orchard."}
    assert answer(Prompt([decision, question])) == "the Orchard."
    assert answer(Prompt([question])) == "I do not know."


@pytest.mark.parametrize("name", ["slack", "mail"])
def test_a_file_of_accounts_is_followed(home, fake, name, tmp_path, monkeypatch):
    monkeypatch.setattr(real, "POLL_S", 0.1)
    door, file = fake(name), tmp_path / "accounts.json"
    me = (
        {"token": OWNERS_TOKEN}
        if name == "slack"
        else {"password": PASSWORD, "imap": door.imap, "smtp": door.smtp}
    )
    me["address"] = door.account.owner.address
    file.write_text(json.dumps({name: {"connection": door.account.connection, "me": me}}))
    account = real.accounts(file)[name]
    open_door(home.server, account)
    for words in ("apples", "pears"):
        assert account.owner.ask(words).text == echo(words)
