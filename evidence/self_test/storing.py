"""Observations as JSON, and back as the types that a grader declares."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import is_dataclass
from datetime import date
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from finding import Finding


def as_json(observed: object) -> str:
    def plain(value: object) -> object:
        if isinstance(value, date):
            return value.isoformat()
        return sorted(value) if isinstance(value, set) else vars(value)

    return json.dumps(observed, default=plain)


def calling(grader: Callable[..., Finding]) -> Callable[[Any], Finding]:
    """A control's `grade`, for an input that holds the grader's arguments by name."""
    return lambda arguments: grader(**revive_each(grader, arguments))


def revive_each(taker: Any, arguments: dict[str, Any]) -> dict[str, Any]:
    kinds = get_type_hints(taker)
    return {name: revive(kinds[name], value) for name, value in arguments.items()}


def revive(kind: Any, value: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if value is None:
        return None
    if origin is UnionType:
        return revive(next(it for it in inner if it is not NoneType), value)
    if origin is Counter:
        return Counter(value)
    if origin is dict:
        return {inner[0](key): revive(inner[1], each) for key, each in value.items()}
    if origin is tuple and ... not in inner:
        return tuple(revive(*pair) for pair in zip(inner, value, strict=True))
    if origin:
        collect: Any = origin if origin in (set, tuple) else list
        return collect(revive(inner[0], each) for each in value)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**revive_each(kind, value))
    if isinstance(kind, type) and issubclass(kind, date):
        return kind.fromisoformat(value)
    return value
