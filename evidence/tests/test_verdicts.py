"""The figures of `voice-latency`. Its targets are tried by the self-test."""

from finding import publishable
from voice_latency import built_in
from voice_latency.stages import own_timing


def test_published_gaps_hold_no_words():
    rows = [{"clip": "cancel-all-timers.flac", "received": "Cancel all timers.", "gap_ms": 700}]
    assert publishable({"turns": 1, "rows": rows}, "gap_ms") == {"turns": 1, "each_gap_ms": [700]}


def test_the_long_conversation_has_44_messages_with_everyday_replies():
    assert len(built_in.HISTORY) == 44
    assert all(15 <= len(reply.split()) <= 45 for reply in built_in.HISTORY[1::2])


def test_a_stage_has_the_median_of_its_lengths():
    timed = [
        {"timing": {"totalMs": end, "stages": [{"name": "hearing", "startMs": at, "endMs": end}]}}
        for at, end in [(-100, 300), (0, 100), (50, 200)]
    ]
    assert own_timing(timed) == {
        "median_ms": 200,
        "stage_medians": {"hearing": {"start_ms": 0, "end_ms": 200, "length_ms": 150}},
    }
