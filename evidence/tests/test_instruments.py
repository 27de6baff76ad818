import sys

import numpy as np
import pytest

import processes
from ear import recipe
from ear.assistant import AssistantError, household, listening
from ear.sound import RATE, find


def test_a_recipe_clip_is_silent_after_its_last_sample_of_speech():
    voice, breath = np.full(RATE, 0.3, "f4"), np.full(RATE // 2, 0.001, "f4")
    clip = recipe.trimmed("Hm?", np.concatenate([breath, voice, breath]))
    sounding = np.flatnonzero(clip.audio)
    assert len(sounding) == len(voice)
    assert clip.speech[0] == pytest.approx((sounding[0] / RATE, (sounding[-1] + 1) / RATE))


def test_a_faint_clip_is_found_where_it_began_and_not_at_a_later_thump():
    random = np.random.default_rng(1)
    clip = random.normal(0, 0.005, RATE).astype("f4")
    thump = random.normal(0, 0.5, RATE).astype("f4")
    assert find(clip, np.concatenate([np.zeros(500, "f4"), clip, thump])) == 500


def test_a_household_takes_neither_the_callers_data_nor_their_model(monkeypatch):
    for name in ["SKIPPY_HOME", "SKIPPY_MODEL_URL", "OPENAI_API_KEY", "SKIPPY_MODELS"]:
        monkeypatch.setenv(name, "theirs")
    with household() as env:
        assert [name for name, value in env.items() if value == "theirs"] == ["SKIPPY_MODELS"]


def test_an_assistant_that_gives_up_is_quoted():
    command = [sys.executable, "-c", "raise SystemExit('No microphone.')"]
    with pytest.raises(AssistantError, match="No microphone"), listening(command, {}):
        pass


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_process_tree_holds_grandchildren_and_no_strangers():
    command = ["sh", "-c", "sh -c 'sleep 600 & echo listening; wait' & wait"]
    with household() as env, listening(command, env) as assistant:
        assert len(processes.tree(assistant.process.pid)) == 3
