"""The ways of talking to a household: aloud, or in writing on a door."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from conversation.speaker import Turn, left_behind, messages, speak
from doors.connecting import Account, conversations, open_door
from doors.fakes import FAKES
from ear.assistant import AssistantError
from finding import note
from household import Server

# It takes a conversation's name and a line. A door has one chat, and passes over the name.
Say = Callable[[str, str], Turn]
Way = Callable[[Server], AbstractContextManager[Say]]

# The built-in model may first have to load, and WhatsApp's rate limit takes up to a minute.
TURN_S = 600
# How long a second reply is given to show itself.
SETTLE_S = 0.3


@contextmanager
def aloud(server: Server) -> Iterator[Say]:
    yield partial(speak, server)


@contextmanager
def on_fake(door: str, server: Server) -> Iterator[Say]:
    with FAKES[door]() as fake, on_account(fake.account, server) as say:
        yield say
        if fake.refusals:
            raise AssistantError(f"The fake of {door} refused: {fake.refusals}")


@contextmanager
def on_account(account: Account, server: Server) -> Iterator[Say]:
    open_door(server, account)
    account.owner.patience_s = TURN_S
    yield lambda _, line: write(server, account, line)


def write(server: Server, account: Account, line: str) -> Turn:
    """The reply is what reached the person, whatever the record says was sent."""

    def conversation() -> str:
        return next(iter(conversations(server, account.door)), "none yet")

    person = account.owner
    known, before = {each["id"] for each in messages(server, conversation())}, person.read
    person.ask(line)
    time.sleep(SETTLE_S)
    replies = person.texts()[before:]
    person.read = before + len(replies)
    turn = left_behind(server, conversation(), known)
    turn.reply, turn.replies = " ".join(replies), len(replies)
    note(turn.summary())
    return turn
