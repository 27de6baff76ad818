"""An item, from its opening to its look, in each mode."""

from datetime import timedelta

import pytest
from aiohttp import web

from ear.assistant import AssistantError
from follow_through.reads import ITEMS, LOOK, idle, new_messages, opening
from follow_through.scene import START

OWED, NUDGE = "Hear which day the vet is.", "Which day is the vet?"


def refuse(_):
    raise web.HTTPBadRequest


BAD = {
    "a failure": refuse,
    "words": "I shall tell them at once.",
    "an unknown call": ("add_todo", {"name": "Vet"}),
    "bad arguments": [(LOOK, {"text": " "}), opening(OWED, "some time")],
}


@pytest.fixture
def owe(home, say):
    """The model opens those items, and will want to speak of each."""

    def owe(mode, *items):
        home.follow(mode=mode)
        home.answers(LOOK, (LOOK, {"text": NUDGE}))
        home.answers(ITEMS, list(items) or opening(OWED, "today 15:00"))
        say("Put the vet in")
        home.answers(ITEMS, idle)

    return owe


def sent(home):
    return [alert["text"] for alert in home.house.inbox("alerts")]


def states(home):
    return [card["state"] for card in home.view("nudges")]


def test_a_bad_read_sends_nothing_loses_nothing_and_is_tried_again(home, say):
    def try_each(read):
        for tries, (name, answer) in enumerate(BAD.items(), 1):
            home.answers(read, answer)
            while len(home.asked(read)) < tries:
                home.jump(home.next_job())
                home.catch_up()
                assert home.clock.now() < START + timedelta(hours=4), f"no try after {name}"
            assert (sent(home), states(home)) == ([], []), name

    home.follow(mode="live")
    home.owner.chat("Put the vet in", "kitchen")
    try_each(ITEMS)
    assert home.view("items") == []
    home.answers(ITEMS, opening(OWED, "today 15:00"))
    home.wait(minutes=5)
    assert new_messages(home.asked(ITEMS)[-1]) == {1: "Put the vet in"}

    try_each(LOOK)
    home.answers(LOOK, (LOOK, {"text": NUDGE}))
    home.wait(hours=3)
    assert sent(home) == [NUDGE]


def test_an_overdue_item_reads_as_ended_with_its_job_gone(home, owe):
    owe("live")
    home.store.write("DELETE FROM jobs WHERE kind = 'look'")
    home.wait(hours=2.9)
    assert [item["status"] for item in home.view("items")] == ["open"]
    home.wait(hours=0.2)
    assert [item["status"] for item in home.view("items")] == ["expired"]
    assert home.asked(LOOK) == sent(home) == []


def test_the_look_is_shown_what_was_said_on_another_door(home, owe):
    owe("live")
    home.open_slack().account.owner.ask("The vet is on Tuesday")
    home.answers(LOOK, ("settled", {}))
    home.wait(hours=4)
    [look] = home.asked(LOOK)
    assert "The vet is on Tuesday" in look.words.partition("Since then")[2]
    assert (home.view("items")[0]["status"], states(home), sent(home)) == (
        "handled",
        ["silent"],
        [],
    )


def test_a_nudge_that_claims_a_deed_is_not_sent(home, owe):
    owe("live")
    home.answers(LOOK, (LOOK, {"text": "I've added the vet to your calendar. Is that right?"}))
    home.wait(hours=6)
    assert home.asked(LOOK)
    assert sent(home) == states(home) == []


def test_a_held_card_is_sent_by_a_tap_and_only_once(home, owe):
    owe("supervised")
    home.wait(hours=4)
    [card] = home.view("nudges")
    assert (card["state"], sent(home)) == ("held", [])
    home.write("send", id=card["id"])
    with pytest.raises(AssistantError, match="no longer held"):
        home.write("send", id=card["id"])
    assert (states(home), sent(home)) == (["sent"], [NUDGE])
    assert home.owner.get("/api/messages", conversationId="kitchen")[-1]["text"] == NUDGE


@pytest.mark.parametrize(
    "why", ["time passes", "the talk goes on", "it is settled", "it is ticked off"]
)
def test_a_stale_card_is_withdrawn(home, say, owe, why):
    owe("supervised")
    home.wait(hours=3.1)
    [card] = home.view("nudges")
    assert card["state"] == "held"
    if why == "time passes":
        home.wait(hours=4)
    elif why == "the talk goes on":
        say("What is for tea?")
        home.wait(minutes=5)
    elif why == "it is settled":
        home.answers(ITEMS, ("close_item", {"id": card["itemId"]}))
        say("The vet is on Tuesday", "hall")
    else:
        home.write("handle", id=card["itemId"])
    assert states(home) == ["withdrawn"]
    with pytest.raises(AssistantError, match="no longer held"):
        home.write("send", id=card["id"])
    assert sent(home) == []


def test_ratings_give_the_share_of_right_calls(home, owe):
    owed = OWED, "Hear who is driving to the match.", "Hear how much paint to buy."
    owe("preview", *(opening(it, "today 15:00") for it in owed))
    home.wait(hours=4)
    assert (states(home), sent(home)) == (["preview"] * 3, [])
    first, second, _ = home.view("nudges")

    def rate(card, right):
        view = home.write("rate", id=card["id"], right=right)
        return view["rightCalls"], view["ratedCalls"]

    assert [rate(first, True), rate(second, False), rate(second, True)] == [(1, 1), (1, 2), (2, 2)]


@pytest.mark.parametrize(("mode", "a_day"), [("live", 1), ("preview", 0)])
def test_the_digest_comes_once_a_day(home, owe, rosa, mode, a_day):
    home.follow(digestAt="17:00")
    owe(
        mode,
        opening(OWED, "2037-03-20T15:00"),
        opening("Post the form.", "2037-03-20T15:00", "Rosa"),
    )
    digests = {}

    def after(hours):
        home.wait(hours=hours)
        digests.update({alert["id"]: alert["text"] for alert in home.house.inbox("alerts")})
        return len(digests)

    assert [after(4.5), after(1)] == [0, a_day]
    home.house.restart()
    assert [after(1), after(22), after(1)] == [a_day, a_day, 2 * a_day]
    for text in digests.values():
        assert f"Me:\n- {OWED}" in text
        assert "Rosa:\n- Post the form." in text
    assert home.person("Rosa").get("/api/inbox")["alerts"] == []
