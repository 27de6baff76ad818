"""What is peculiar to the WhatsApp Agent Platform."""

import pytest

from doors.connecting import connect
from doors.home import all_answers
from doors.model import echo
from ear.assistant import AssistantError


def test_an_agent_must_be_somebodys(home, fake):
    with pytest.raises(AssistantError, match="answered 4"):
        connect(home.server, fake("whatsapp").account.connection | {"person": None})


def test_reactions_and_delivery_reports_are_no_turns(model, whatsapp):
    creator = whatsapp.creator
    creator.ask("apples")
    creator.send("reaction", {"message_id": creator.sent()[0]["id"], "emoji": "👍"})
    creator.update("statuses", {"id": "wamid.1", "status": "read", "recipient_id": creator.address})
    assert all_answers(creator) == [echo("apples")]
    assert len(model.heard()) == 2


def test_a_file_that_has_expired_does_not_hold_up_the_chat(whatsapp):
    document = {"id": "gone", "mime_type": "application/pdf", "filename": "bill.pdf"}
    whatsapp.creator.send("document", document | {"caption": "this one"})
    [reply] = all_answers(whatsapp.creator)
    assert "bill.pdf" in reply.splitlines()[0]
    assert all("Unknown media id" in refusal for refusal in whatsapp.refusals)
    whatsapp.refusals.clear()
