"""A recording to stand for a caller's microphone."""

import json
import wave
from pathlib import Path

from doors.model import Puppet
from ear import recipe
from ear.assistant import AssistantError, household, run
from ear.sound import RATE, pcm
from endurance import nonces, script

VOICES = recipe.VOICE, "john", "cori"


def record(skippy: Path, words: str, file: Path) -> float:
    """Gives the second at which the words end.

    A turn is followed by its mark, so one that is misheard would pass for lost. A voice is used
    only if the mark comes through a call that nothing disturbs.
    """
    for voice in VOICES:
        clip = recipe.pinned(skippy, words, voice)
        with wave.open(str(file), "wb") as recording:
            recording.setparams((1, 2, RATE, 0, "NONE", ""))
            recording.writeframes(pcm(clip.audio))
        if nonces.within(rehearse(skippy, file)) == nonces.within(words):
            return clip.speech[-1][1]
    raise AssistantError(f"Skippy misheard the mark in every voice: {words}")


def rehearse(skippy: Path, file: Path) -> str:
    """What a call in a new household makes of it."""
    with Puppet(script.rule) as model, household() as env:
        tape = Path(env["SKIPPY_HOME"]) / "tape.wav"
        printed = run([skippy, "talk", "--json", "--audio", file, "--out", tape], env | model.env)
    events = [json.loads(line) for line in printed.splitlines()[1:]]
    return " ".join(event["text"] for event in events if event["type"] == "recorded")
