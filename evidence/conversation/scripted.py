"""A capable model for the family conversation, which knows only what it is sent."""

import re

from doors.model import Prompt, parts
from ear.model import Call
from finding import note


class Scripted:
    """Ids and remembered words come from the request, so a gap in the context fails a check."""

    turn = ""

    def coming(self, turn: str) -> None:
        note(turn)
        self.turn = turn

    def __call__(self, prompt: Prompt) -> str | Call:
        call, reply = self.plan(prompt)
        return call if call and not prompt.results else reply or "I do not know."

    def plan(self, prompt: Prompt) -> tuple[Call | None, str]:
        results = "\n".join(each["content"] for each in prompt.messages if each["role"] == "tool")
        item = last(r"Leo\" .*\[id (\w+)\]", results)
        match self.turn:
            case "free":
                return ("free_time", {"minutes": 60}), "Most days."
            case "pick" | "day":
                return None, "Tomorrow."
            case "add":
                return ("add_todo", {"name": "An hour with Leo", "due": "tomorrow 15:00"}), "Added."
            case "added":
                return None, "I added an hour with Leo."
            case "move":
                return ("change_todo", {"id": item, "due": "15:30"}), "Moved it."
            case "line" | "time" | "time again":
                return None, last(r"at (\d+(?::\d+)? PM)", results)
            case "length":
                return None, "An hour."
            case "first":
                opening = parts(next(each for each in prompt.messages if each["role"] == "user"))
                is_first = any("First message" in part for part in opening)
                return None, f"You said: {opening[-1]}" if is_first else ""
            case "clear":
                return ("change_todo", {"id": item, "done": True}), "Done."
            case "next day":
                return None, "You said: " + last(r'They: "([^"]*more[^"]*)"', prompt.everything)
            case "exact words":
                turn = last(r"plumber came.*\[id (\w+)\]", prompt.everything)
                return ("turn_words", {"id": turn}), last(r"the spare key[^.]*\.", results)
        return None, "Sure."


def last(pattern: str, text: str) -> str:
    return "".join(re.findall(pattern, text, re.IGNORECASE)[-1:])
