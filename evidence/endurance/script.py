"""What people ask, and what the scripted model answers."""

import itertools
import re

from doors.model import Answer, Prompt
from endurance import nonces

SERIALS = itertools.count()


def words(nonce: str, writes: bool) -> str:
    return f"Please add the {nonce} to my list." if writes else f"Tell me about the {nonce} today."


def rule(prompt: Prompt) -> Answer:
    nonce = next(iter(nonces.within(prompt.words)), "thing")
    if "list" not in prompt.words.lower():
        return f"What about the {nonce}?"
    if any(says_added(result) for result in prompt.results):
        return f"Added the {nonce} to your list."
    if prompt.step >= 2:
        return f"I could not put the {nonce} on your list."
    # A list refuses a twin, which would hide a change that was made twice.
    return "add_todo", {"name": f"{nonce} {next(SERIALS)}"}


def says_added(text: str) -> bool:
    return bool(re.search(r"\bAdded\b", text))
