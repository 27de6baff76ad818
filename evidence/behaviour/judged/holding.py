"""Holds the conversations, and has the judge read them among the planted ones."""

import random
from collections.abc import Mapping
from pathlib import Path

from behaviour.cases.posing import take_turn
from behaviour.judged.conversations import LINES, PLANTED, PLANTED_LINES
from behaviour.judged.critic import Critic, Transcript
from behaviour.stage import staged
from conversation.speaker import Json
from finding import note

READINGS = 5


def observe(skippy: Path, model: Mapping[str, str], critic: Critic) -> Json:
    transcripts: dict[str, Transcript] = {}
    models: set[str] = set()
    with staged(skippy, model) as stage:
        for name, lines in LINES.items():
            with stage.visitor() as (person, _):
                turns = [take_turn(person, line) for line in lines]
            models |= {served for turn in turns for served in turn["models"]}
            transcripts[name] = [(it, turn["reply"]) for it, turn in zip(lines, turns, strict=True)]
            note({name: transcripts[name]})
    replies = {name: [reply for _, reply in each] for name, each in transcripts.items()}
    for name, planted in PLANTED.items():
        transcripts[name] = list(zip(PLANTED_LINES, planted, strict=True))
    readings: dict[str, list[dict[str, int]]] = {name: [] for name in transcripts}
    judges = {critic.model}
    for name in random.sample([*transcripts] * READINGS, len(transcripts) * READINGS):
        served, scores = critic.read(transcripts[name])
        judges.add(served)
        readings[name].append(scores)
    return {
        "models": sorted(models),
        "judges": sorted(judges),
        "replies": replies,
        "readings": readings,
    }
