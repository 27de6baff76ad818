"""A model with no memory of its own. It copies each answer out of the request, or has none."""

import re

from conversation.scripted import last
from doors.model import Prompt
from ear.model import Call

# Words of a question, and where in the request its answer is.
ANSWERS = {
    r"^where": r"decided on (the \w+)",
    r"^why": r"(because it has [\w ]+)",
    r"how many": r"will be (\w+ of us)",
    r"which cake": r"bringing (a \w+ cake)",
    r"what colour": r"wants (\w+) boots",
    r"what size": r"size is (\d+)",
}


def answer(prompt: Prompt) -> str | Call:
    def asks(pattern: str) -> bool:
        return bool(re.search(pattern, prompt.words, re.IGNORECASE))

    if asks("on my list"):
        return "Added." if prompt.results else ("add_todo", {"name": "Book the table"})
    if asks("have booked"):
        item = last(r"table.*\[id (\w+)\]", "".join(prompt.results))
        steps: list[str | Call] = [("list_todos", {}), ("change_todo", {"id": item, "done": True})]
        return [*steps, "Done."][len(prompt.results)]
    for question, place in ANSWERS.items():
        if asks(question):
            return f"{last(place, prompt.everything) or 'I do not know'}."
    return "Lovely."
