"""Holds the whole conversation with one model, and grades it."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path

from conversation import family, later
from conversation.speaker import Turn, messages, speak
from finding import note
from household import Server, served


def score(
    skippy: Path, model: Mapping[str, str], coming: Callable[[str], None] = note
) -> tuple[dict[str, Turn], dict[str, bool]]:
    """`model` holds the variables that choose one. `coming` is told each turn's name before it."""
    turns: dict[str, Turn] = {}

    def say(server: Server, conversation: str, name: str, line: str) -> None:
        coming(name)
        turns[name] = speak(server, conversation, line)

    with served(skippy, model) as server:
        for name, line in family.LINES.items():
            say(server, "family", name, line)
        checks = family.grade(turns, first_id(server, "family"), date.today())
        yesterday = messages(server, "family")
    with served(skippy, model) as server:
        later.let_a_day_pass(server, yesterday)
        for name, line in later.LINES.items():
            say(server, name, name, line)
        return turns, checks | later.grade(turns, first_id(server, "yesterday"))


def first_id(server: Server, conversation: str) -> int | None:
    return next((message["id"] for message in messages(server, conversation)), None)
