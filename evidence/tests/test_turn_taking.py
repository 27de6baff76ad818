"""The parts of `turn-taking`. Its targets are tried by the self-test."""

import numpy as np
import pytest

from ear import keeping, recipe, reverberation
from ear.call import Options
from ear.sound import RATE
from gaps import segments, verdicts
from receipts import receipt, run
from self_test.controls.gaps import played
from turn_taking import echo, noise, television
from turn_taking.rambles import landing, score, scripted
from turn_taking.rambles.landing import Item
from turn_taking.rambles.scripts import PAUSE, RAMBLES


def test_one_measurement_of_the_gaps_gives_both_verdicts(monkeypatch, tmp_path):
    figures = played(10, median_ms=800, word_errors=0.1)["figures"]
    monkeypatch.setattr(run, "hardware", dict)
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)
    monkeypatch.setattr(verdicts, "measure", lambda _: figures)
    held = verdicts.publish(run.Run(None, root=tmp_path), Options())
    assert held == {"voice-latency": True, "turn-taking": False}
    kept = [receipt.read(tmp_path / run.RESULTS, f"{name}/gaps").verdict for name in held]
    assert kept == ["PASS", "FAIL"]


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
    heard = PAUSE.sub(" ", ramble.script)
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
