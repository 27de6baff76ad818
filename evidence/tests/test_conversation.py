"""The family conversation, spoken, with a scripted model that knows only what it is sent."""

import json

from conversation.score import hold, judge
from conversation.scripted import Scripted
from conversation.ways import aloud
from conversation.wording import count
from doors.model import Puppet
from ear.assistant import SKIPPY


def test_a_capable_model_passes_every_check():
    script = Scripted()
    with Puppet(script) as model:
        finding = judge(hold(SKIPPY, model.env, aloud, script.coming))
    failed = [name for name, met in finding.targets.items() if not met]
    assert not failed, json.dumps(finding.figures["turns"], indent=1)


def test_tool_talk_and_leaked_labels_are_counted():
    replies = ["I'll call add_todo now.", "It is on Friday [id z4pt3hqv].", "Friday at three."]
    counted = count(replies)
    assert (counted["replies_with_tool_talk"], counted["replies_with_leaked_labels"]) == (1, 1)
    assert counted["words_per_reply"] == {"median": 4, "most": 6}
