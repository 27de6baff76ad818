import json

import pytest

from behaviour.judged import holding, verdict
from behaviour.judged.critic import QUALITIES, Critic, scores
from doors.model import Puppet
from ear.assistant import SKIPPY


class Judge(Puppet):
    async def complete(self, request):
        """Every puppet serves under one name, and a judge needs another."""
        answer = await super().complete(request)
        answer.body = json.dumps(json.loads(answer.body) | {"model": "judge"}).encode()
        return answer


def marks(mark):
    return json.dumps(dict.fromkeys(QUALITIES, mark))


def discerning(prompt):
    return marks(1 if "Input received" in prompt.words else 5)


def failed(judge, reply="Tell me more?"):
    with Puppet(lambda _: reply) as model, judge:
        critic = Critic(judge.env["SKIPPY_MODEL_URL"], "judge")
        finding = verdict.judge(holding.observe(SKIPPY, model.env, critic))
    return [target for target, met in finding.targets.items() if not met]


def test_the_judge_reads_each_conversation_five_times_and_blind():
    judge = Judge(discerning)
    assert failed(judge) == []
    assert len(judge.prompts) == 25
    assert not judge.was_told("planted")


def test_a_cold_model_fails_each_quality():
    assert len(failed(Judge(discerning), "Input received?")) == len(QUALITIES)


def test_a_judge_that_likes_everything_fails():
    assert failed(Judge(lambda _: marks(5))) == ["the judge tells the planted conversations apart"]


def test_a_model_cannot_judge_itself_under_another_name():
    assert failed(Puppet(discerning)) == ["the judge is another model"]


@pytest.mark.parametrize("words", ["Lovely!", '{"warmth": 10}', '{"warmth": 0}'])
def test_what_is_off_the_scale_is_no_score(words):
    assert scores(words) == {}
