import sys

import pytest

from ear import recipe
from ear.assistant import SKIPPY, household
from ear.stage import staged
from screens.app import opened


def pytest_runtest_setup():
    if sys.platform != "linux":
        pytest.skip("the virtual room and WebKitWebDriver need Linux")


@pytest.fixture
def stage():
    with staged([]) as stage:
        yield stage


@pytest.fixture
def env(stage):
    """A new household in the room, with the stand-in model."""
    with household() as env:
        yield env | stage.env


@pytest.fixture
def window(env):
    with opened(env) as window:
        yield window


@pytest.fixture
def ask(stage):
    """Speaks into the microphone, with the model's reply chosen. Returns when the speech was."""

    def ask(question, reply):
        clip = recipe.spoken(SKIPPY, question)
        stage.model.replies = [reply]
        return stage.say(clip)

    return ask
