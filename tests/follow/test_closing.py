"""Hand-over notes, audits and lessons."""

import pytest

from doors.connecting import write
from doors.slack.member import Member
from doors.slack.workspace import OWNER
from ear.assistant import AssistantError
from follow_through.reads import AUDIT, HAND_OVER, LABELS, TURN

NOTE = "They chose the marzipan cake."
LESSON = "Ask which list before adding anything."


@pytest.fixture(autouse=True)
def model(home):
    home.answers(HAND_OVER, (HAND_OVER, {"note": NOTE}))
    mistake = {"kind": "repeated", "what": "He used the wrong list again."}
    home.answers(
        AUDIT, [("mistake", mistake), ("lesson", {"text": LESSON}), (AUDIT, {"rating": 2})]
    )


def change(home, action, conversation="kitchen", name="owner"):
    body = {"conversationId": conversation, "action": action}
    home.person(name).post("/api/conversation-write", body)
    home.catch_up()


def blunder(home, say, conversation, name="owner"):
    say("Add oats", conversation, name)
    say("No, the other list", conversation, name)
    change(home, "close", conversation, name)


@pytest.mark.parametrize("ending", ["that's all", "Close", "long quiet"])
def test_the_next_conversation_is_given_the_note(home, say, ending):
    say("Which cake?")
    home.wait(minutes=25)
    assert home.asked(HAND_OVER) == []
    if ending == "that's all":
        home.answers(LABELS, ("finished", {}))
        say("That's all")
    elif ending == "Close":
        change(home, "close")
    else:
        home.wait(minutes=6)
    assert "Which cake?" in home.asked(HAND_OVER)[0].words
    assert NOTE in say("Hello again", "hall")


@pytest.mark.parametrize("erasing", ["Clear", "Forget"])
def test_the_note_goes_with_its_conversation(home, say, erasing):
    say("Which cake?")
    change(home, "close")
    assert NOTE in say("Hello", "hall")
    if erasing == "Clear":
        change(home, "clear")
    else:
        home.owner.post("/api/forget", {"what": "conversation", "id": "kitchen"})
    assert NOTE not in say("Hello", "garden")
    assert NOTE not in say("And again", "hall")


def test_the_note_reaches_no_other_person_and_no_group(home, say, rosa):
    slack = home.open_slack()
    say("Which cake?")
    change(home, "close")
    assert NOTE in say("Hello", "hall")
    home.model.prompts.clear()

    say("Hello", name="Rosa")
    group = Member(slack.workspace, OWNER, slack.workspace.channel("family"))
    group.ask("@Skippy hello")
    write(home.owner, "mark", door="slack", id=group.channel.id, company="family")
    group.ask("@Skippy what is new?")
    home.wait(minutes=1)
    assert len(home.asked(TURN)) == 3
    assert not home.model.was_told("marzipan")


def test_a_repeated_mistake_is_proposed_once_and_applies_once_accepted(home, say):
    blunder(home, say, "kitchen")
    blunder(home, say, "hall")
    _, second = home.asked(AUDIT)
    assert "the wrong list again" in second.words
    [lesson] = home.view("lessons")
    assert (lesson["text"], lesson["state"]) == (LESSON, "proposed")
    assert LESSON not in say("Hello", "garden")
    home.write("lesson", id=lesson["id"], state="accepted")
    assert LESSON in say("Hello", "garden")


def test_a_declined_lesson_neither_applies_nor_comes_back(home, say):
    blunder(home, say, "kitchen")
    home.write("lesson", id=home.view("lessons")[0]["id"], state="declined")
    blunder(home, say, "hall")
    assert [lesson["state"] for lesson in home.view("lessons")] == ["declined"]
    assert LESSON not in say("Hello", "garden")


def test_a_members_lesson_is_private_until_she_passes_it_on(home, say, rosa):
    blunder(home, say, "diary", "Rosa")
    [lesson] = home.view("lessons", "Rosa")
    assert (lesson["state"], home.view("lessons"), home.view("reviews")) == ("private", [], [])
    for name, refusal in ("owner", "404"), ("Rosa", "403"):
        with pytest.raises(AssistantError, match=refusal):
            home.write("lesson", name, id=lesson["id"], state="accepted")

    home.write("lesson", "Rosa", id=lesson["id"], state="proposed")
    [shown] = home.view("lessons")
    assert (shown["text"], shown["title"], shown["conversationId"]) == (LESSON, "", "")
    assert LESSON not in say("Hello", "garden", "Rosa")
    home.write("lesson", id=lesson["id"], state="accepted")
    assert LESSON in say("Hello", "garden", "Rosa")
    assert LESSON not in say("Hello", "garden")


def test_the_auditors_rating_stands_beside_the_persons(home, say):
    blunder(home, say, "kitchen")
    [review] = home.write("rateConversation", conversationId="kitchen", rating=5)["reviews"]
    assert (review["rating"], review["theirRating"], review["handOver"]) == (2, 5, NOTE)
