"""The parts that set Skippy beside Pipecat."""

from collections.abc import Callable, Mapping
from functools import partial

from finding import Figures, Finding
from gaps import verdicts
from self_test.control import Break, Control
from self_test.editing import GONE, edit
from self_test.storing import calling
from turn_taking import long_speech

SKIPPY = "figures/skippy"


def played(turns: int, median_ms: int | None, word_errors: float | None) -> Figures:
    skippy = {
        "turns": turns,
        "answered": turns,
        "median_ms": median_ms,
        "p90_ms": median_ms and 1350,
        "spoke_too_soon": 0,
        "pauses": 4 * turns,
        "talk_overs": turns // 5,
        "word_error_rate": word_errors,
        "unhurried_word_error_rate": word_errors and 0.1,
    }
    pipecat = {"median_ms": median_ms and 2000, "p90_ms": median_ms and 3000}
    return {"figures": {"skippy": skippy, "pipecat": pipecat}}


def control(
    part: str,
    grader: Callable[[Figures], Finding],
    median_ms: int,
    word_errors: float,
    more: Mapping[str, Break],
) -> Control:
    """The two figures are at the part's limits."""
    breaks = {
        "one is unanswered": edit("every clip", {f"{SKIPPY}/answered": 9}),
        "a slow median": edit("median", {f"{SKIPPY}/median_ms": median_ms + 1}),
        "no median": edit("median", {f"{SKIPPY}/median_ms": None}),
        "Pipecat never answers": edit("median", {"figures/pipecat/median_ms": None}),
        "Pipecat is skipped": edit("median", {"figures/pipecat": GONE}),
        "misheard": edit("word errors", {f"{SKIPPY}/word_error_rate": word_errors + 0.001}),
        "no unhurried rate": edit("word errors", {f"{SKIPPY}/unhurried_word_error_rate": None}),
        **more,
    }
    good, empty = partial(played, 10, median_ms, word_errors), partial(played, 0, None, None)
    return Control(part, calling(grader), good, empty, breaks)


QUICK = {
    "too soon": edit("too soon", {f"{SKIPPY}/spoke_too_soon": 1}),
    "a slow p90": edit("p90", {f"{SKIPPY}/p90_ms": 1351}),
}
PATIENT = {
    "talked over": edit("talks over", {f"{SKIPPY}/pauses": 39}),
    "no pause to talk over": edit("talks over", {f"{SKIPPY}/pauses": 0, f"{SKIPPY}/talk_overs": 0}),
}

CONTROLS = [
    control("voice-latency/gaps", verdicts.voice_latency, 1000, 0.13, {}),
    control("turn-taking/gaps", verdicts.turn_taking, 600, 0.12, QUICK),
    control("turn-taking/monologues", long_speech.judge, 1200, 0.15, PATIENT),
    control("turn-taking/dictation", long_speech.judge, 1200, 0.15, PATIENT),
]
