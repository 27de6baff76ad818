"""Telling a scripted model's requests apart, by the tools that they offer."""

import re

from doors.model import Answer, Prompt, echo
from ear.model import Call

# Each read, by a tool that only it has.
ITEMS, LOOK, LABELS = "open_item", "say", "label"
LANGUAGE, HAND_OVER, AUDIT = "writes", "hand_over", "rate"
TURN = "turn"

IDLE: dict[str, Call] = {
    ITEMS: ("nothing", {}),
    LOOK: ("leave_it", {}),
    LABELS: ("label", {"message": 1, "topic": "chat"}),
    LANGUAGE: ("unknown", {}),
    HAND_OVER: ("nothing", {}),
    AUDIT: ("rate", {"rating": 4}),
}


def read_of(prompt: Prompt) -> str:
    return next((tool for tool in IDLE if tool in prompt.tools and not prompt.streamed), TURN)


def idle(prompt: Prompt) -> Answer:
    """It echoes a turn, and a read finds nothing."""
    return IDLE.get(read_of(prompt)) or echo(prompt.words)


def new_messages(prompt: Prompt) -> dict[int, str]:
    """The person's, by their numbers."""
    found = re.findall(r'^\[(\d+)\] [^"]*"(.*)"', prompt.words, re.MULTILINE)
    return {int(number): text for number, text in found}


def opening(owed: str, due: str, holder: str = "Skippy", message: int = 1) -> Call:
    return ITEMS, {"message": message, "holder": holder, "owed": owed, "due": due}
