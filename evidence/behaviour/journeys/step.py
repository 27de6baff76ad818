"""One spoken turn of a journey, and what it must leave on the tape, in the store and the trace."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from behaviour.cases.case import Want
from behaviour.journeys.setting import Setting
from doors.model import Answer, Rule


@dataclass(frozen=True)
class Step:
    words: str
    # The scripted model's messages, in order.
    script: Sequence[Answer | Rule]
    # Patterns for the transcript of the loudspeaker.
    speaks: str
    never: str = ""
    changes: Sequence[Want] = ()
    # A pattern for a tool that the trace must show.
    fires: str = ""
    # A list or a count in the trace that must not be empty, and one that must be.
    traced: str = ""
    untraced: str = ""
    who: str = "owner"
    # The call stays open until Skippy has said something unasked.
    stays: bool = False
    # Reads or does something afterwards. What it gives must hold each of `finds`.
    then: Callable[[Setting], object] = lambda _: ""
    finds: Sequence[str] = ()


@dataclass(frozen=True)
class Journey:
    steps: Sequence[Step]
    prepare: Callable[[Setting], object] = lambda _: None
