"""Each target holds at its limit and fails just past it."""

import pytest

from finding import publishable
from gaps import verdicts
from voice_latency import agreement, built_in, footprint
from voice_latency.stages import own_timing

AT_THE_LIMIT = {
    "turns": 30,
    "answered": 30,
    "median_ms": 1000,
    "word_error_rate": 0.13,
    "unhurried_word_error_rate": 0.1,
}


@pytest.mark.parametrize(
    ("change", "pipecat_ms", "holds"),
    [
        ({}, 2000, True),
        ({}, 1999, False),
        ({}, None, False),
        ({"answered": 29}, 2000, False),
        ({"answered": 0, "median_ms": None}, 2000, False),
        ({"word_error_rate": 0.131}, 2000, False),
    ],
)
def test_gaps(change, pipecat_ms, holds):
    figures = {"skippy": AT_THE_LIMIT | change, "pipecat": {"median_ms": pipecat_ms}}
    assert all(verdicts.voice_latency(figures).values()) == holds


def test_published_gaps_hold_no_words():
    rows = [{"clip": "cancel-all-timers.flac", "received": "Cancel all timers.", "gap_ms": 700}]
    assert publishable({"turns": 1, "rows": rows}, "gap_ms") == {"turns": 1, "each_gap_ms": [700]}


@pytest.mark.parametrize(
    ("last_two", "holds"),
    [((750, 751), True), ((650, None), True), ((649, 751), False), ((None, None), False)],
)
def test_agreement(last_two, holds):
    rows = [{"ear_ms": 700, "own_ms": own} for own in [700] * 8 + list(last_two)]
    assert agreement.judge(rows).holds == holds


@pytest.mark.parametrize(
    ("answered", "p90_ms", "holds"),
    [(10, 4000, True), (10, 4001, False), (9, 2000, False), (0, None, False)],
)
def test_built_in(answered, p90_ms, holds):
    new = {"turns": 10, "answered": 10, "p90_ms": 2000}
    long = {"turns": 10, "answered": answered, "p90_ms": p90_ms}
    assert built_in.judge({"new": new, "long": long}).holds == holds


def test_the_long_conversation_has_44_messages_with_everyday_replies():
    assert len(built_in.HISTORY) == 44
    assert all(15 <= len(reply.split()) <= 45 for reply in built_in.HISTORY[1::2])


@pytest.mark.parametrize(
    ("still_listening", "megabytes", "percent", "holds"),
    [(True, 699.9, 9.9, True), (True, 700, 1, False), (True, 1, 10, False), (False, 1, 1, False)],
)
def test_footprint(still_listening, megabytes, percent, holds):
    assert footprint.judge([True, still_listening], megabytes, percent).holds == holds


def test_a_stage_has_the_median_of_its_lengths():
    timed = [
        {"timing": {"totalMs": end, "stages": [{"name": "hearing", "startMs": at, "endMs": end}]}}
        for at, end in [(-100, 300), (0, 100), (50, 200)]
    ]
    assert own_timing(timed) == {
        "median_ms": 200,
        "stage_medians": {"hearing": {"start_ms": 0, "end_ms": 200, "length_ms": 150}},
    }
