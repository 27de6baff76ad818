"""Files in and out, on every door."""

import pytest

import samples
from doors.home import all_answers
from doors.model import echo
from doors.waiting import until


def test_a_pdf_a_document_and_a_photo_go_in_and_a_file_comes_out(home, model, owner):
    files = {
        "The gas bill is due on the ninth of March": samples.pdf,
        "Swimming has moved to the small pool": samples.docx,
        "Please keep the garden gate closed": samples.photo,
    }
    for words, make in files.items():
        assert owner.ask("this one", make(words)).text.startswith(echo("this one"))
        assert words in model.turns()[-1].note
    assert model.turns()[-1].has_picture

    [bill] = [file for file in home.server.get("/api/files") if file["name"] == "bill.pdf"]
    model.on("Give me the bill", "Here.", ("share_file", {"what": "stored", "id": bill["id"]}))
    assert owner.ask("Give me the bill").text == "Here."
    assert until(owner.files, "a file") == [samples.pdf(next(iter(files)))]


def test_a_calendar_comes_out_though_whatsapp_lacks_its_type(home, model, whatsapp):
    event = {"action": "add", "title": "Swimming", "start": "tomorrow 10:00"}
    home.server.post("/api/calendar-write", event)
    model.on("Send my calendar", "Here.", ("share_file", {"what": "calendar"}))
    whatsapp.creator.say("Send my calendar")
    [file] = until(whatsapp.creator.files, "a file")
    assert file.name.endswith(".ics")
    assert b"SUMMARY:Swimming" in file.content


def test_an_unreadable_file_is_named_at_the_top_of_the_one_reply(home, owner):
    owner.say("this one", samples.unreadable())
    [reply] = all_answers(owner)
    top, *_, last = reply.splitlines()
    assert "torn.pdf" in top
    assert "cut short" in top
    assert last == echo("this one")
    assert home.server.get("/api/files") == []


@pytest.mark.parametrize("name", ["slack", "whatsapp"])
def test_a_voice_note_becomes_the_words_and_is_answered_in_text(
    home, model, opened, name, tmp_path
):
    owner = opened(name).account.owner
    owner.ask("", samples.voice_note(home.server, "Is the garden gate closed?", tmp_path))
    [words] = model.heard()
    assert "garden gate" in words.lower()
    assert (owner.texts(), owner.files()) == ([echo(words)], [])
