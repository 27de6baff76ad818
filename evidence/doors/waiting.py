"""Waiting for what another process does."""

import time
from collections.abc import Callable
from typing import TypeVar

from ear.assistant import AssistantError

T = TypeVar("T")

PATIENCE_S = 30


def until(found: Callable[[], T | None], what: str, seconds: float = PATIENCE_S) -> T:
    """The first true value that `found` gives."""
    deadline = time.monotonic() + seconds
    while not (value := found()):
        if time.monotonic() > deadline:
            raise AssistantError(f"Waited {seconds:g} s in vain for {what}.")
        time.sleep(0.02)
    return value
