"""Breaks that are written as a table of changes."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from self_test.control import Break

GONE = object()


def edit(fails: str, changes: Mapping[str, object]) -> Break:
    """Sets each path to its value, or removes it if that is `GONE`.

    A path is keys, indexes and fields, parted by `/`. In it `*` is each one, and `+` appends.
    """

    def spoil(observed: Any) -> None:
        for path, value in changes.items():
            put(observed, path.split("/"), value)

    return Break(spoil, fails)


def put(holder: Any, path: list[str], value: object) -> None:
    step, *rest = path
    if step == "+":
        holder.append(deepcopy(value))
        return
    keys: list[Any]
    if isinstance(holder, list):
        keys = list(range(len(holder))) if step == "*" else [int(step)]
    else:
        holder = holder if isinstance(holder, dict) else vars(holder)
        keys = list(holder) if step == "*" else [step]
    for key in keys:
        if rest:
            put(holder[key], rest, value)
        elif value is GONE:
            del holder[key]
        else:
            holder[key] = deepcopy(value)
