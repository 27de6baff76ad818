"""Holds the whole conversation with one model, and grades it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from conversation import family, later, options
from conversation.speaker import Turn, each_of, messages
from conversation.ways import Way
from finding import Finding, note
from household import Server, served


@dataclass
class Held:
    turns: dict[str, Turn]
    today: date
    # The id of the first message, on the day and in the next day's household.
    opener: int | None
    imported_opener: int | None


def hold(
    skippy: Path, model: Mapping[str, str], way: Way, coming: Callable[[str], None] = note
) -> Held:
    """`model` holds the variables that choose one. `coming` is told each turn's name before it."""
    turns: dict[str, Turn] = {}
    with served(skippy, model) as server, way(server) as say:
        for name, line in family.LINES.items():
            coming(name)
            turns[name] = say("family", line)
        conversation = turns["opener"].conversation
        today, opener = date.today(), first_id(server, conversation)
        yesterday = messages(server, conversation)
    with served(skippy, model) as server, way(server) as say:
        later.let_a_day_pass(server, yesterday)
        for name, line in later.LINES.items():
            coming(name)
            turns[name] = say(name, line)
        return Held(turns, today, opener, first_id(server, "yesterday"))


def first_id(server: Server, conversation: str) -> int | None:
    return next((message["id"] for message in messages(server, conversation)), None)


def judge(held: Held) -> Finding:
    checks = family.grade(each_of(family.LINES, held.turns), held.opener, held.today)
    checks |= later.grade(each_of(later.LINES, held.turns), held.imported_opener)
    return options.finding(held.turns, checks)
