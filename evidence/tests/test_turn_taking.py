"""Each turn-taking target holds at its limit, and is the only one to fail just past it."""

import json

import numpy as np
import pytest

import finding
from ear import keeping, recipe, reverberation
from ear.call import Options
from ear.sound import RATE
from gaps import segments, verdicts
from turn_taking import echo, interruptions, long_speech, names, noise, television
from turn_taking.rambles import landing, score, scripted
from turn_taking.rambles.landing import Item
from turn_taking.rambles.scripts import RAMBLES

SKIPPY = {
    "turns": 9,
    "answered": 9,
    "median_ms": 600,
    "p90_ms": 1350,
    "spoke_too_soon": 0,
    "pauses": 40,
    "talk_overs": 2,
    "word_error_rate": 0.12,
    "unhurried_word_error_rate": 0.1,
}
PIPECAT = {"median_ms": 2000, "p90_ms": 3000}
ASKED = {"gap_ms": 700, "errors": (4, 8), "stray_turns": 0, "stray_sounds": 0}
RAMBLED = {"turns": 1, "first_sound_ms": 900, "errors": (1, 20), "asks": 2, "word_for_word": True}
RAMBLED |= dict.fromkeys(["talk_overs", "failures", "missing", "unwanted", "repeated"], 0)

# A judge, figures at the limit, and for each of its targets in order a change that fails it.
JUDGES = {
    "gaps": (
        lambda row: verdicts.turn_taking({"skippy": row, "pipecat": PIPECAT}),
        SKIPPY,
        {
            "answered": 8,
            "spoke_too_soon": 1,
            "median_ms": 601,
            "p90_ms": 1351,
            "word_error_rate": 0.121,
        },
    ),
    "long speech": (
        lambda row: long_speech.judge({"skippy": row, "pipecat": PIPECAT}).targets,
        SKIPPY | {"median_ms": 1200, "word_error_rate": 0.15},
        {"answered": 8, "pauses": 39, "median_ms": 1201, "word_error_rate": 0.151},
    ),
    "interruptions": (
        lambda row: interruptions.judge({"with_echo": row}).targets,
        {"tries": 8, "stopped": 8, "median_ms": 249, "history_error_words": 3},
        {"stopped": 7, "median_ms": 250, "history_error_words": 4},
    ),
    "noise": (
        lambda row: noise.judge(row).targets,
        {"false_answers": 0, "still_listening": True},
        {"false_answers": 1, "still_listening": False},
    ),
    "echo": (
        lambda row: echo.judge({"recorded": row}).targets,
        {"replies": 3, "whole": 3, "on_the_tape": {"gain_db": -10, "explained": 0.9}},
        {"whole": 2, "on_the_tape": {"gain_db": -10, "explained": 0.89}},
    ),
    "television": (
        lambda row: television.judge([ASKED, row]).targets,
        ASKED,
        {"gap_ms": None, "errors": (5, 8), "stray_turns": 1},
    ),
    "names": (
        lambda row: names.judge(["Forge fire."], ["Ask Forgefire.", row["heard"]]).targets,
        {"heard": "Forgefire's logo"},
        {"heard": "Forge Fire's logo"},
    ),
    "rambles": (
        lambda row: score.judge([RAMBLED, row]).targets,
        RAMBLED,
        {
            "turns": 2,
            "talk_overs": 1,
            "first_sound_ms": None,
            "missing": 1,
            "unwanted": 1,
            "repeated": 1,
            "word_for_word": False,
        },
    ),
}


@pytest.mark.parametrize(("judge", "limit", "past"), JUDGES.values(), ids=JUDGES)
def test_each_target_can_fail(judge, limit, past):
    assert all(judge(limit).values())
    for target, (name, value) in zip(judge(limit), past.items(), strict=True):
        assert [failed for failed, met in judge(limit | {name: value}).items() if not met] == [
            target
        ]


def test_one_measurement_of_the_gaps_gives_both_verdicts(monkeypatch, tmp_path):
    figures = {"skippy": SKIPPY | {"median_ms": 800}, "pipecat": PIPECAT}
    monkeypatch.setattr(finding, "RESULTS", tmp_path)
    monkeypatch.setattr(finding, "hardware", dict)
    monkeypatch.setattr(finding.signal, "signal", lambda *_: None)
    monkeypatch.setattr(verdicts, "measure", lambda _: figures)
    assert verdicts.publish(Options()) == {"voice-latency": True, "turn-taking": False}
    files = {str(f.relative_to(tmp_path)): json.loads(f.read_text()) for f in tmp_path.rglob("*.*")}
    assert [name for name, result in files.items() if "skippy" in result] == ["gaps.json"]
    assert files["voice-latency/gaps.json"]["holds"]
    assert not files["turn-taking/gaps.json"]["holds"]


@pytest.mark.parametrize("part", [echo, noise, television])
def test_a_part_that_needs_recordings_says_so(part):
    with pytest.raises(FileNotFoundError, match="SKIPPY_DATA"):
        part.measure(Options())


def timing(hearing_from, *ends):
    stages = [
        {"name": name, "startMs": hearing_from, "endMs": end}
        for name, end in zip(segments.STAGES, ends, strict=True)
    ]
    return {"totalMs": ends[-1], "stages": stages}


def test_segments_follow_each_other_and_add_up():
    slow = segments.split(1010, timing(100, 400, 750, 750, 950, 450, 990))
    early = segments.split(495, timing(-300, -50, 260, 300, 380, 450, 500))
    assert list(slow.values()) == [100, 300, 350, 0, 200, 0, 40, 20]
    assert list(early.values()) == [0, 0, 260, 40, 80, 70, 50, -5]
    summary = segments.summarise([slow, early, early])
    assert summary["median_turn_ms"] == early | {"gap": 495}
    assert summary["mean_ms"].pop("gap") == sum(summary["mean_ms"].values()) == 667


def test_a_rooms_echo_is_recovered_from_a_recording():
    played = np.pad(np.random.default_rng(1).normal(0, 0.1, RATE), (0, RATE // 2)).astype("f4")
    heard = 0.5 * np.roll(played, 1600) - 0.2 * np.roll(played, 2400)
    found = reverberation.estimate(played, heard)
    assert (found.delay_s, found.gain_db) == pytest.approx((0.1, -5.4), abs=0.1)
    again = np.concatenate(list(reverberation.reverberate(np.split(played, 150), found.response)))
    assert np.abs(np.roll(again, 1600 - reverberation.LEAD) - heard).max() < 0.02


def test_a_slow_result_is_made_once_for_each_key(monkeypatch, tmp_path):
    monkeypatch.setattr(keeping, "CACHE", tmp_path)
    made = iter([b"first", b"second"])
    found = [keeping.kept("words", key, made.__next__) for key in (b"a", b"b", b"a")]
    assert found == [b"first", b"second", b"first"]


def test_a_ramble_has_the_pauses_of_its_script():
    phrase = recipe.trimmed("Um.", np.full(RATE, 0.3, "f4"))
    clip = score.joined("twice", [phrase, phrase], [1.5])
    assert np.ravel(clip.speech) == pytest.approx([0.3, 1.3, 2.8, 3.8])
    assert np.flatnonzero(clip.audio)[RATE] == round(2.8 * RATE)


@pytest.mark.parametrize("ramble", RAMBLES.values(), ids=RAMBLES)
def test_the_scripted_model_needs_the_whole_ramble(ramble):
    heard = score.PAUSE.sub(" ", ramble.script)
    standing = [ask for ask in ramble.asks if not ask.withdrawal]
    assert scripted.asks_in(heard) == standing
    assert scripted.asks_in(" ".join(heard.split()[:5])) == []


def test_the_scripted_model_acts_on_an_ask_whose_withdrawal_it_never_got():
    ramble = RAMBLES["hold that thought"]
    assert scripted.asks_in(ramble.script.partition("Actually")[0]) == ramble.asks[:1]


@pytest.mark.parametrize(
    ("landed", "faults"),
    [
        ([("calendar", "Swimming", "thursday 16:00")], []),
        ([], ["missing"]),
        ([("calendar", "Swimming", "friday 16:00")], ["missing", "unwanted"]),
        ([("reminders", "Swimming", "thursday 16:00")], ["missing", "unwanted"]),
        ([("calendar", "Swimming", "tomorrow thursday 16:00")] * 2, ["repeated"]),
    ],
)
def test_an_ask_is_graded_on_where_it_lands(landed, faults):
    tally = landing.tally(RAMBLES["a correction"].asks, [Item(*item) for item in landed])
    assert [fault for fault in ("missing", "repeated", "unwanted") if tally[fault]] == faults


@pytest.mark.parametrize(
    ("note", "holds"),
    [
        ("Thank you for the blue scarf, which I wear every day.", True),
        ("Thank you for the blue scarf, which I wear each day.", False),
        ("Thank you for the blue scarf, which I wear every", False),
    ],
)
def test_a_note_is_neither_reworded_nor_cut(note, holds):
    dictated = "thank you for the blue scarf which I wear every day"
    assert landing.is_word_for_word(note, f"Word for word: {dictated}", dictated) == holds
