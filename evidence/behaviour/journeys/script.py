"""The journeys' model. It knows which step has come, and takes all else from what it is sent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from conversation.scripted import last
from doors.model import Answer, Prompt, Rule
from hand_offs.house import is_a_workers

NOT_KNOWN = "I do not know that."


@dataclass
class Script:
    messages: Sequence[Answer | Rule] = ("Thank you.",)

    def __call__(self, prompt: Prompt) -> Answer:
        messages = WORKER if is_a_workers(prompt) else self.messages
        message = messages[min(prompt.step, len(messages) - 1)]
        return message(prompt) if callable(message) else message


def receipt(prompt: Prompt) -> Answer:
    """The first sentence of the last result."""
    return re.split(r"(?<=\.)\s|\[id", prompt.results[-1])[0].strip()


def quoting(pattern: str, reply: str = "{}.") -> Rule:
    def rule(prompt: Prompt) -> Answer:
        found = last(pattern, prompt.everything)
        return reply.format(found) if found else NOT_KNOWN

    return rule


def on_item(name: str, tool: str, **arguments: object) -> Rule:
    """A call on the item whose id was last given beside that name."""
    return lambda it: (tool, {"id": last(rf"{name}.*?\[id ([^\]]+)\]", it.everything), **arguments})


def read_what_was_found(prompt: Prompt) -> Answer:
    return "read_path", {"path": last(r"\w+/\w+\.txt", prompt.results[-1])}


WORKER: Sequence[Answer | Rule] = (
    ("search_folders", {"query": "invoice"}),
    read_what_was_found,
    quoting(r"The largest invoice [^.]+"),
)
