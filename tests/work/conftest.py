import sys

import pytest

from doors.mail.dovecot import program
from doors.mail.post_office import PostOffice
from doors.slack.service import Slack
from hand_offs.agent import can_be_fenced
from hand_offs.house import moved_in


def pytest_runtest_setup():
    if sys.platform != "linux":
        pytest.skip("processes are found in /proc")


@pytest.fixture
def house():
    with moved_in() as house:
        yield house


@pytest.fixture
def model(house):
    return house.model


@pytest.fixture
def bubblewrap():
    if not can_be_fenced():
        pytest.skip("an outside agent needs bubblewrap, and leave to make namespaces")


@pytest.fixture
def dovecot():
    if not program():
        pytest.skip("the post office needs Dovecot 2.3")


@pytest.fixture
def agent(bubblewrap, house):
    house.employ("claudeCode")
    house.hide()
    return house.agent


@pytest.fixture
def slack(house):
    return house.open(Slack())


@pytest.fixture
def office(dovecot, house):
    return house.open(PostOffice())
