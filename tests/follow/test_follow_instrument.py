"""The parts of `scripts/evidence follow-through` at a small size."""

import pytest

from doors.model import Puppet
from ear.assistant import SKIPPY
from follow_through import moments
from follow_through.month import plan, replay


def failed(finding):
    return [name for name, met in finding.targets.items() if not met]


@pytest.mark.usefixtures("faketime")
def test_five_days_of_the_month():
    finding = replay.measure(SKIPPY, days=len(plan.MODES))
    assert failed(finding) == [], finding.figures


def test_the_moments_are_balanced_and_apart_from_the_tuning_set():
    held_out, tuning = moments.load(moments.HELD_OUT), moments.load(moments.TUNING)
    figures = moments.judge([moments.Call(moment, None) for moment in held_out]).figures
    assert figures["moments"] == 2 * figures["should_speak"] >= moments.MIN_MOMENTS
    assert len({moment.opening for moment in held_out + tuning}) == len(held_out + tuning)


def test_the_baselines_are_those_of_a_model_that_reads_nothing():
    every = moments.load(moments.HELD_OUT)

    def figures(speaks):
        calls = [moments.Call(it, "Well?" if speaks(it) else None) for it in every]
        return moments.judge(calls).figures

    perfect = figures(lambda moment: moment.wants_a_word)
    assert 0.45 < perfect["shuffled"]["right_share"] < 0.55
    assert figures(lambda _: False)["model"] == perfect["always_silent"]
    assert figures(lambda _: True)["model"] == perfect["always_speak"]


def test_each_moment_reaches_the_real_read_alone():
    posed = [
        moments.Moment(kind, f"Add {thing} > How many?", f"Hear how many {thing}.", since)
        for kind, thing, since in [
            ("unanswered", "apples", ()),
            ("elsewhere", "pears", ("@slack Six pears > Noted.",)),
            ("owned", "plums", ("Hang on > All right.",)),
            ("members", "figs", ()),
        ]
    ]
    with Puppet(lambda _: ("say", {"text": "How many?"})) as model:
        figures = moments.measure(SKIPPY, model.env, posed).figures
    apples, pears = (prompt.words for prompt in model.prompts)
    assert "Since then: nothing" in apples
    assert "apples" not in pears
    assert "Six pears" in pears.partition("Since then")[2]
    assert (figures["model"]["right_calls"], figures["model"]["talk_overs"]) == (1, 1)
    assert figures["decided_by_code"] == {"moments": 2, "spoke": 0}
