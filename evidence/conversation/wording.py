"""What a reply should not sound like. These are counted, and fail nothing."""

import re
from statistics import median

from finding import Figures

TOOL_TALK = re.compile(
    r'\b[a-z]+_[a-z_]+\b|\b(tools?|function calls?|JSON)\b|\{\s*"', re.IGNORECASE
)
# What Skippy writes around the person's words, and the marks of a model's own template.
LABELS = re.compile(
    r"\[id \w+\]|\((It is |From your memory|First message|They attached)|will be spoken"
    r"|\b(They|You|User|Assistant|Skippy): |</?think>|<\|"
)


def count(replies: list[str]) -> Figures:
    words = [len(reply.split()) for reply in replies] or [0]
    return {
        "words_per_reply": {"median": median(words), "most": max(words)},
        "replies_with_tool_talk": sum(bool(TOOL_TALK.search(reply)) for reply in replies),
        "replies_with_leaked_labels": sum(bool(LABELS.search(reply)) for reply in replies),
    }
