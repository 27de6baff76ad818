import os
from pathlib import Path

import pytest

from ear import recipe, words
from screens.window import milliseconds

QUESTION = recipe.QUESTIONS[0]
REPLY = "Pasta with tomatoes would be quick. There is bread to go with it."
CONVERSATION = [
    (
        "What can we do on a rainy afternoon?",
        "Make pizza together. Maya can knead the dough and choose the toppings, "
        "and it fills a couple of hours nicely.",
    ),
    (
        "What would we need to buy?",
        "Flour, yeast, a tin of tomatoes and some mozzarella, plus whatever she likes on top.",
    ),
]


def test_a_spoken_question_is_answered_aloud_and_on_screen(window, stage, ask):
    window.start_call()
    began, ended = ask(QUESTION, REPLY)
    window.await_reply(REPLY)
    window.await_state("listening")
    stage.await_quiet()

    [heard] = window.messages("user")
    wrong, _ = words.errors(QUESTION, heard)
    assert wrong <= 1, heard
    assert heard in [request.said_by("user")[-1] for request in stage.model.requests]
    assert window.find("message-text").is_displayed()

    cue, *sounds = stage.sounds(0)
    assert cue[0] < began
    assert cue[1] - cue[0] < 0.5
    assert sum(end - start for start, end in sounds) > 2, "thirteen words take longer to say"
    assert sounds[0][0] > ended

    latency = int(window.find("latency").get_dom_attribute("data-ms"))
    assert latency > 0
    assert milliseconds(window.text("latency")) == pytest.approx(latency, abs=6)

    assert not window.all("waterfall")
    window.click("latency")
    for stage_name in ["Hearing", "Thinking", "Playing"]:
        assert stage_name in window.text("waterfall")

    window.click("end-call")
    window.await_state("idle")
    window.click("tab-settings")
    assert milliseconds(window.text("latency-median")) == pytest.approx(latency, abs=6)

    window.click("tab-talk")
    window.await_reply(REPLY)


def test_a_typed_turn_is_answered_in_silence(window, stage):
    typed = "Is <b>this</b> still text?"
    stage.model.replies = [REPLY]
    window.type(typed)
    window.await_reply(REPLY)

    assert window.messages("user") == [typed]
    assert stage.model.requests[-1].said_by("user")[-1] == typed
    assert window.find("composer").get_property("value") == ""
    assert not window.all("latency")
    assert not stage.sounds(0)


@pytest.mark.skipif(not os.environ.get("SKIPPY_SCREENSHOT"), reason="SKIPPY_SCREENSHOT is not set")
def test_screenshot(window, stage, ask):
    window.start_call()
    for question, reply in CONVERSATION:
        ask(question, reply)
        window.await_reply(reply)
        window.await_state("listening")
        stage.await_quiet()
    assert len(window.all("latency")) == len(CONVERSATION)
    Path(os.environ["SKIPPY_SCREENSHOT"]).write_bytes(window.driver.get_screenshot_as_png())
