import pytest

from behaviour.journeys.travelling import travel
from behaviour.journeys.twelve import JOURNEYS
from behaviour.journeys.verdict import SIDES, sides
from ear.assistant import SKIPPY


def test_there_are_twelve():
    assert len(JOURNEYS) == 12


@pytest.mark.parametrize("name", JOURNEYS)
def test_journey(name):
    taken = travel(SKIPPY, "scripted", name)
    assert sides(name, taken, is_scripted=True) == dict.fromkeys(SIDES, True), taken
