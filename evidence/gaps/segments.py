"""Where each millisecond of a gap goes. Skippy's stages overlap; these segments do not."""

from itertools import accumulate
from statistics import mean

from ear.scenes import Row

Segments = dict[str, int]

# Each moment goes to the first of these that is not over yet.
STAGES = ["hearing", "thinking", "phrasing", "voicing", "waiting", "playing"]


def split(gap_ms: int, timing: Row) -> Segments:
    """`outside` is what the tape reads beyond Skippy's own figure, and alone can be negative."""
    stages = {stage["name"]: stage for stage in timing["stages"]}
    ends = [stages["hearing"]["startMs"], *(stages[name]["endMs"] for name in STAGES)]
    ends = [min(max(end, 0), timing["totalMs"]) for end in accumulate(ends, max)]
    return lengths(["before_hearing", *STAGES, "outside"], [*ends, gap_ms])


def summarise(turns: list[Segments]) -> Row:
    """Medians would not add up, so this gives the mean, and the turn whose gap is the median."""
    if not turns:
        return {"turns": 0}
    ordered = sorted(turns, key=lambda turn: sum(turn.values()))
    middle = ordered[(len(turns) - 1) // 2 : len(turns) // 2 + 1]
    return {"turns": len(turns), "mean_ms": average(turns), "median_turn_ms": average(middle)}


def average(turns: list[Segments]) -> Segments:
    names = list(turns[0])
    # Rounding the ends, and not the lengths, keeps the sum.
    ends = [round(end) for end in accumulate(mean(turn[name] for turn in turns) for name in names)]
    return lengths(names, ends) | {"gap": ends[-1]}


def lengths(names: list[str], ends: list[int]) -> Segments:
    starts = [0, *ends[:-1]]
    return {name: end - start for name, start, end in zip(names, starts, ends, strict=True)}
