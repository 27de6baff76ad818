"""The tuning and the held-out cases, and the rounds that are drawn from them."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path

from behaviour.cases import expressions, held_out, requests, tuning
from behaviour.cases.case import CATEGORIES, Case, Pool
from ear.assistant import AssistantError

Round = list[tuple[str, Case]]

# The most that the data adds to a category. It has a hundred ways to ask for a list.
FROM_DATA = {"tuning": 4, "held out": 8}
SEED = 1


def digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def side_of(text: str) -> str:
    return "tuning" if digest(text)[0] % 3 == 0 else "held out"


def pool(data: Path | None, is_tuning: bool) -> Pool:
    if data is None:
        raise AssistantError("The cases need the data. Name its folder with --data or SKIPPY_DATA.")
    files = data / "text/requests.tsv", data / "text/datetimes.jsonl"
    if missing := [str(file) for file in files if not file.is_file()]:
        raise AssistantError(f"The cases need {' and '.join(missing)}.")
    side, written = ("tuning", tuning.CASES) if is_tuning else ("held out", held_out.CASES)
    found = [*requests.cases(files[0]), *expressions.cases(files[1])]
    ours = [it for it in found if side_of(it[1]) == side]
    ours.sort(key=lambda it: digest(it[2].words))
    return {name: [*written[name], *varied(ours, name, FROM_DATA[side])] for name in CATEGORIES}


def varied(found: Iterable[tuple[str, str, Case]], category: str, most: int) -> list[Case]:
    """Each kind of expectation has its turn before any has a second."""
    ranked: list[tuple[int, Case]] = []
    kinds: list[object] = []
    for name, _, case in found:
        if name == category:
            kind = case.reads, case.says, case.names_day, case.changes
            ranked.append((kinds.count(kind), case))
            kinds.append(kind)
    return [case for _, case in sorted(ranked, key=lambda it: it[0])[:most]]


def draw(cases: Pool, categories: Sequence[str], rounds: int, count: int | None) -> list[Round]:
    """No case comes again until its whole pool has been dealt. With no count, a round has all."""
    drawn: list[Round] = [[] for _ in range(rounds)]
    for name in categories:
        deck = list(cases[name])
        if count:
            random.Random(f"{SEED} {name}").shuffle(deck)
        dealt = cycle(deck)
        for each in drawn:
            each += [(name, case) for case in islice(dealt, count or len(deck))]
    return drawn
