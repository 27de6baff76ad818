import time

import pytest

from ear import recipe, words
from ear.assistant import SKIPPY, listening
from screens.window import PATIENCE_S

QUESTION = recipe.QUESTIONS[6]
INTERRUPTION = "Hold on a moment because I would much rather talk about dinner instead."
STORY = (
    "You could bake a loaf together. Then build a den from blankets. "
    "Read a long story inside it. Paint some pebbles for the garden. "
    "Write a letter to your grandmother. Sort the old holiday pictures out. "
    "Put on boots and find puddles. Come home for warm apple juice. "
    "Play a quiet game of cards. Finish with a film about penguins."
)
WORDS_IN_A_SENTENCE = 6


def test_speech_stops_a_reply_and_history_keeps_what_was_heard(stage, env, ask):
    recipe.spoken(SKIPPY, INTERRUPTION)  # made now, so that it is ready on cue
    with listening([SKIPPY, "talk", "--json"], env) as skippy:

        def onset_after(moment):
            assert skippy.wait_until(lambda: stage.sounds(moment), PATIENCE_S), skippy.lines()
            return stage.sounds(moment)[0][0]

        def replies(count):
            assert skippy.wait_until(lambda: len(skippy.events("replied")) >= count, PATIENCE_S)
            stage.await_quiet()
            return [event["text"] for event in skippy.events("replied")]

        # Left alone, the story gives the pace of the voice.
        _, ended = ask(QUESTION, STORY)
        assert replies(1) == [STORY]
        whole_s = stage.sounds(ended)[-1][1] - onset_after(ended)

        _, ended = ask(QUESTION, STORY)
        onset = onset_after(ended)
        time.sleep(max(0, onset + whole_s / 4 - stage.room.now()))
        ask(INTERRUPTION, "Of course.")
        _, kept, answer = replies(3)

    # Everything on the tape but the last answer belongs to the story.
    *story, _ = stage.sounds(onset, bridge=0.8)
    assert story, "the story ran straight on into the answer"
    share_played = (story[-1][1] - onset) / whole_s
    assert share_played < 0.75
    assert answer == "Of course."

    assert kept
    assert STORY.startswith(kept)
    words_played = share_played * len(STORY.split())
    assert len(kept.split()) == pytest.approx(words_played, abs=WORDS_IN_A_SENTENCE + 1)

    history = stage.model.requests[-1]
    assert "dinner" in history.said_by("user")[-1]
    assert words.normalise(history.said_by("assistant")[-1]) == words.normalise(kept)
