import pytest

from follow_through.scene import scene


@pytest.fixture
def home(faketime):
    """It is noon on Friday 6 March 2037, and everybody is on UTC."""
    with scene() as home:
        yield home


@pytest.fixture
def say(home):
    """A turn, and then the reads that follow it. Gives all that the turn's model was told."""

    def say(text, conversation="kitchen", name="owner"):
        home.person(name).chat(text, conversation)
        told = [prompt for prompt in home.model.prompts if prompt.streamed][-1].everything
        home.wait(seconds=11)
        return told

    return say


@pytest.fixture
def rosa(home):
    home.owner.post("/api/people", {"name": "Rosa"})
    return home.person("Rosa")
