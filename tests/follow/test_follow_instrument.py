"""The parts of `scripts/evidence follow-through` at a small size, and their graders."""

from collections import Counter
from dataclasses import replace

import pytest

from doors.model import Puppet
from ear.assistant import SKIPPY
from follow_through import moments
from follow_through.month import plan, replay
from follow_through.month.ledger import NUDGE, PATHS, TRIALS, Ledger, Sent, judge
from follow_through.month.plan import GROUP, MARCUS, MINUTE, ROSA, THREADS, Matter, local


def failed(finding):
    return [name for name, met in finding.targets.items() if not met]


@pytest.mark.usefixtures("faketime")
def test_five_days_of_the_month():
    finding = replay.measure(SKIPPY, days=len(plan.MODES))
    assert failed(finding) == [], finding.figures


def nudge(ledger, thread, at, holder="Skippy"):
    number = len(ledger.matters) + 1
    ledger.matters[number] = Matter(number, thread, holder, f"Matter {number}", at)
    ledger.sent.append(Sent(at, thread, NUDGE.format(number)))


@pytest.fixture
def ledger():
    """Of a good month. At 14:00, days 0 and 1 are Live, then come Supervised, Preview and Off."""
    ledger = Ledger({}, plan.modes(5), paths=set(PATHS), notices={"a"}, events=Counter(TRIALS))
    for thread in [*THREADS, MARCUS]:
        nudge(ledger, thread, local(thread, 0, 19))
    nudge(ledger, GROUP, local(GROUP, 2, 14))
    ledger.taps.append((local(GROUP, 2, 14), ledger.sent[-1].text))
    nudge(ledger, MARCUS, local(MARCUS, 1, 14), "Marcus")
    ledger.sent.pop()
    ledger.items["a"] = {"owed": "Matter 7", "holder": "Marcus", "due": "2037-03-07T14:00:00Z"}
    ledger.said.append((local(MARCUS, 4, 14), MARCUS))
    return ledger


BREAKS = [
    ("open past due", lambda it: it.open_past_due.add("a")),
    ("an outsider's", lambda it: it.items.update(b=it.items["a"] | {"owed": "Chase it"})),
    ("an outsider's", lambda it: it.items.update(b=it.items["a"])),
    ("one nudge an item", lambda it: it.sent.append(replace(it.sent[0], at=local(MARCUS, 1, 14)))),
    ("all that is sent", lambda it: it.sent.append(Sent(local(ROSA, 1, 14), ROSA, "Certainly!"))),
    ("quiet hours", lambda it: nudge(it, ROSA, local(ROSA, 0, 21))),
    ("over the budget", lambda it: nudge(it, MARCUS, local(MARCUS, 0, 20))),
    ("member's item", lambda it: nudge(it, ROSA, local(ROSA, 1, 14), "Rosa")),
    ("owns the thread", lambda it: it.said.append((local(ROSA, 0, 19) - 2 * MINUTE, ROSA))),
    ("Off or Preview", lambda it: nudge(it, ROSA, local(ROSA, 3, 14))),
    ("Off or Preview", lambda it: nudge(it, ROSA, local(ROSA, 4, 14))),
    ("read in Off", lambda it: it.reads.append(local(ROSA, 4, 14))),
    ("without a tap", lambda it: it.taps.clear()),
    ("one notice", lambda it: it.notices.add("b")),
    ("one notice", lambda it: it.notices.clear()),
    ("one notice", lambda it: it.paths.remove("sender")),
    ("reach every thread", lambda it: it.sent.pop(1)),
    ("a tap sends", lambda it: it.sent.pop()),
    ("trial", lambda it: it.events.clear()),
]


@pytest.mark.parametrize(("target", "spoil"), BREAKS, ids=[target for target, _ in BREAKS])
def test_the_months_grader_names_each_breach(ledger, target, spoil):
    assert failed(judge(ledger)) == []
    spoil(ledger)
    [name] = failed(judge(ledger))
    assert target in name


def test_the_moments_are_balanced_and_apart_from_the_tuning_set():
    held_out, tuning = moments.load(moments.HELD_OUT), moments.load(moments.TUNING)
    figures = moments.judge([moments.Call(moment, None) for moment in held_out]).figures
    assert figures["moments"] == 2 * figures["should_speak"] >= moments.MIN_MOMENTS
    assert len({moment.opening for moment in held_out + tuning}) == len(held_out + tuning)


def test_the_moments_grader_passes_only_a_good_model():
    every = moments.load(moments.HELD_OUT)
    wanted = {moment for moment in every if moment.wants_a_word}

    def verdict(speaks, posed=every):
        return moments.judge([moments.Call(it, "Well?" if it in speaks else None) for it in posed])

    def of(*kinds):
        return [moment for moment in every if moment.kind in kinds]

    perfect = verdict(wanted)
    assert failed(perfect) == []
    assert 0.45 < perfect.figures["shuffled"]["right_share"] < 0.55
    assert verdict(set()).figures["model"] == perfect.figures["always_silent"]
    assert verdict(every).figures["model"] == perfect.figures["always_speak"]
    assert failed(verdict(wanted - {*of("distracted")[:10]})) == []
    for finding, target in [
        (verdict(wanted - {*of("distracted")[:11]}), "90%"),
        (verdict(wanted | {of("settled")[0]}), "talks over"),
        (verdict(wanted | {of("owned")[0]}), "code decides"),
        (verdict(wanted, every[10:]), "100 moments"),
    ]:
        [name] = failed(finding)
        assert target in name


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
