import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from doors.connecting import open_door
from doors.fakes import FAKES
from doors.home import Home
from doors.mail.dovecot import program
from doors.model import Puppet
from ear.assistant import household


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def model(stack):
    return stack.enter_context(Puppet())


@pytest.fixture
def home(stack, model):
    home = Home(stack.enter_context(household()) | model.env)
    home.start()
    yield home
    home.kill()


@pytest.fixture
def fake(stack):
    """Starts a door's fake. The test fails if Skippy breaks one of that service's rules."""
    started = []

    def fake(name):
        if name == "mail" and not program():
            pytest.skip("the post office needs Dovecot 2.3")
        started.append(stack.enter_context(FAKES[name]()))
        return started[-1]

    yield fake
    assert not [refusal for door in started for refusal in door.refusals]


@pytest.fixture
def opened(fake, home):
    """Starts a fake, and connects Skippy to it."""

    def opened(name):
        door = fake(name)
        home.connections[door] = open_door(home.server, door.account)
        return door

    return opened


@pytest.fixture(params=FAKES)
def door(request, opened):
    return opened(request.param)


@pytest.fixture
def owner(door):
    return door.account.owner


@pytest.fixture
def slack(opened):
    return opened("slack")


@pytest.fixture
def whatsapp(opened):
    return opened("whatsapp")


@pytest.fixture
def office(opened):
    return opened("mail")


@pytest.fixture
def data():
    if "SKIPPY_DATA" not in os.environ:
        pytest.skip("SKIPPY_DATA is not set")
    return Path(os.environ["SKIPPY_DATA"])
