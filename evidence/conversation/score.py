"""Holds the whole conversation with one model, and grades it."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path

from conversation import family, later
from conversation.speaker import Turn, messages
from conversation.ways import Way
from finding import note
from household import Server, served


def score(
    skippy: Path, model: Mapping[str, str], way: Way, coming: Callable[[str], None] = note
) -> tuple[dict[str, Turn], dict[str, bool]]:
    """`model` holds the variables that choose one. `coming` is told each turn's name before it."""
    turns: dict[str, Turn] = {}
    with served(skippy, model) as server, way(server) as say:
        for name, line in family.LINES.items():
            coming(name)
            turns[name] = say("family", line)
        conversation = turns["opener"].conversation
        checks = family.grade(turns, first_id(server, conversation), date.today())
        yesterday = messages(server, conversation)
    with served(skippy, model) as server, way(server) as say:
        later.let_a_day_pass(server, yesterday)
        for name, line in later.LINES.items():
            coming(name)
            turns[name] = say(name, line)
        return turns, checks | later.grade(turns, first_id(server, "yesterday"))


def first_id(server: Server, conversation: str) -> int | None:
    return next((message["id"] for message in messages(server, conversation)), None)
