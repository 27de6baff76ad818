"""The self-test holds, and does not once a grader cannot fail."""

import json
import sys
from dataclasses import replace

import pytest

from finding import Finding
from self_test import blind, flags, verdict
from self_test.control import Break, Control
from self_test.storing import as_json

CONTROLS = blind.declared()


def faults(control):
    [outcome] = blind.examine([control], seed=1)
    return outcome.faults


def test_the_self_test_holds():
    finding = verdict.measure(seed=1)
    assert [name for name, met in finding.targets.items() if not met] == [], finding.figures
    assert finding.holds


def real_grader(control):
    """The outermost function beyond the self-test that gives the control its verdict."""
    returned = []

    def watch(frame, event, value):
        module = frame.f_globals["__name__"]
        if event == "return" and isinstance(value, Finding) and not module.startswith("self_test"):
            returned.append((frame.f_globals[frame.f_code.co_name], value))

    good = json.loads(as_json(control.good()))
    sys.setprofile(watch)
    try:
        control.grade(good)
    finally:
        sys.setprofile(None)
    assert returned, "the control does not call the instrument's own grader"
    return returned[-1]


def says_yes(*_, passing, **__):
    return passing


@pytest.mark.parametrize("control", CONTROLS, ids=lambda control: control.part)
def test_a_grader_that_always_says_yes_is_caught(control, monkeypatch):
    grader, passing = real_grader(control)
    # Its body is replaced, and not its name, so this reaches it however it was imported.
    monkeypatch.setattr(grader, "__code__", says_yes.__code__)
    monkeypatch.setattr(grader, "__kwdefaults__", {"passing": passing})
    monkeypatch.setattr(blind, "declared", lambda: [control])
    monkeypatch.setattr(flags, "refusals", dict)
    monkeypatch.setattr(verdict, "checks", dict)
    finding = verdict.measure(seed=1)
    assert not finding.holds
    assert "the empty input holds" in finding.figures["faults"][control.part]


def under_ten(numbers):
    return Finding({}, {"all are small": all(it < 10 for it in numbers)}, len(numbers))


SOUND = Control(
    "trial", under_ten, lambda: [9], list, {"large": Break(lambda it: it.append(10), "small")}
)


def with_a_free_target(numbers):
    finding = under_ten(numbers)
    return replace(finding, targets=finding.targets | {"it is nice": True})


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"good": lambda: [10]}, "the good input does not hold"),
        ({"grade": lambda it: replace(under_ten(it), cases=1)}, "the empty input holds"),
        ({"grade": lambda it: under_ten([max(it)])}, "the empty input raises"),
        ({"grade": with_a_free_target}, "no break fails 'it is nice'"),
        ({"breaks": {"large": replace(SOUND.breaks["large"], fails="odd")}}, "'large' does not"),
    ],
)
def test_each_fault_of_a_grader_is_named(change, fault):
    assert faults(SOUND) == []
    [found] = faults(replace(SOUND, **change))
    assert found.startswith(fault)


def test_a_seed_repeats_the_order():
    def order(seed):
        graded = []
        breaks = {str(n): Break(lambda it, n=n: it.append(n), "small") for n in range(10, 20)}
        control = replace(SOUND, grade=lambda it: graded.append(it) or under_ten(it), breaks=breaks)
        blind.examine([control], seed)
        return graded

    assert order(1) == order(1) != order(2)


@pytest.mark.parametrize(
    ("program", "refuses"),
    [
        ("parser.parse_args()", True),
        ("parser.parse_known_args()", False),
        ("print('measuring'); parser.parse_args()", False),
        ("parser.error('something else is wrong')", False),
    ],
)
def test_a_flag_must_be_refused_by_name_and_at_once(program, refuses, tmp_path):
    opening = "import argparse; parser = argparse.ArgumentParser()"
    (tmp_path / "trial.py").write_text(f"{opening}; {program}")
    assert flags.refuses("trial", tmp_path) == refuses
