"""What is declared about one grader."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from finding import Finding


@dataclass(frozen=True)
class Break:
    """One way for Skippy to be wrong."""

    # Changes the good input in place.
    spoil: Callable[[Any], object]
    # Words from the target that must then fail.
    fails: str


@dataclass(frozen=True)
class Control:
    # The receipt that this grader decides, less any model or door: `turn-taking/noise`.
    part: str
    # Hands what was read from a JSON file to the very function that the instrument calls.
    grade: Callable[[Any], Finding]
    good: Callable[[], Any]
    # The input of a run in which nothing was sampled.
    empty: Callable[[], Any]
    # By name. Between them they must fail every target.
    breaks: Mapping[str, Break]
