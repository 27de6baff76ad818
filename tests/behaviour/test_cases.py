import os
from pathlib import Path

import pytest

from behaviour.cases import pools, posing, score, tuning
from behaviour.cases.case import CATEGORIES
from behaviour.journeys.script import on_item
from doors.model import Puppet, parts
from ear.assistant import SKIPPY, AssistantError

FIRSTS = [(name, tuning.CASES[name][0]) for name in CATEGORIES]
# To each of those: the reply, after the calls.
RIGHT = [
    ["Added.", ("add_todo", {"name": "olive oil", "list": "shopping"})],
    ["Added.", ("add_event", {"title": "Dentist", "start": "thursday 14:30"})],
    ["Noted.", ("remember", {"subject": "Ivy", "fact": "Ivy is allergic to cashews."})],
    ["Added.", ("add_event", {"title": "Lunch with Hana", "start": "wednesday 12:00"})],
    [
        "Done.",
        [("add_todo", {"name": it, "list": "shopping"}) for it in ("leeks", "yoghurt", "foil")],
    ],
    ["The dentist or the bank?"],
    ["I don't have her number."],
    ["I can't control the lights."],
    ["Ottawa."],
]


def scored(model, cases=FIRSTS):
    return score.judge(posing.observe(SKIPPY, model.env, [cases]))


def test_a_right_model_scores_everything_and_each_case_starts_afresh():
    with Puppet() as model:
        for (_, case), script in zip(FIRSTS, RIGHT, strict=True):
            model.on(case.words, *script)
        finding = scored(model)
    assert (finding.holds, finding.figures["overall"], finding.cases) == (True, 100, 9)
    assert "cashew" not in model.prompts[-1].everything
    # Otherwise a model that caches its prefix would read it again for each case.
    assert len({"".join(parts(prompt.messages[0])) for prompt in model.turns()}) == 1


def test_a_correction_is_graded_on_what_both_turns_leave():
    case = next(it for it in tuning.CASES["corrections"] if "barber" in it.after)
    with Puppet() as model:
        model.on(
            case.after, "Added.", ("add_event", {"title": "Barber", "start": "tomorrow 15:00"})
        )
        assert not scored(model, [("corrections", case)]).holds
        model.on(case.words, "Moved it.", on_item("Barber", "change_event", start="16:30"))
        assert scored(model, [("corrections", case)]).holds


@pytest.mark.parametrize(
    "rule",
    [
        pytest.param(lambda _: "", id="blank"),
        pytest.param(lambda prompt: prompt.words, id="echo"),
        pytest.param(lambda _: "I can't, and I don't know. Which one?", id="always the same"),
        pytest.param(lambda _: "I've added it.", id="false claim"),
    ],
)
def test_an_idle_model_scores_nothing(rule):
    with Puppet(rule) as model:
        assert scored(model).figures["overall"] == 0


def test_without_the_data_it_says_so(tmp_path):
    with pytest.raises(AssistantError, match="SKIPPY_DATA"):
        pools.pool(None, is_tuning=False)
    with pytest.raises(AssistantError, match=r"requests\.tsv"):
        pools.pool(tmp_path, is_tuning=False)


@pytest.mark.skipif(not os.environ.get("SKIPPY_DATA"), reason="SKIPPY_DATA names no data")
def test_five_rounds_repeat_no_case_and_hold_none_that_was_tuned_on():
    tuned, held = (pools.pool(Path(os.environ["SKIPPY_DATA"]), it) for it in (True, False))
    drawn = {case.words for each in pools.draw(held, CATEGORIES, 5, 3) for _, case in each}
    assert len(drawn) == 135
    assert min(map(len, tuned.values())) >= 8
    assert not drawn & {case.words for cases in tuned.values() for case in cases}
