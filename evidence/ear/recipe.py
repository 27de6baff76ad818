"""Clean questions that need no recordings: Skippy reads them in a voice that is not his own."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from ear.assistant import AssistantError, household, run
from ear.keeping import kept
from ear.sound import RATE, Audio, Clip, decode, spans

VOICE = "ljspeech"
MARGIN_S = 0.3
QUESTIONS = [
    "What should we have for dinner tonight?",
    "How many days are there in a week?",
    "What is the capital of France?",
    "Can you think of a good name for a cat?",
    "How long does it take to boil an egg?",
    "Why is the sky blue?",
    "What can we do on a rainy afternoon?",
    "Which planet is closest to the sun?",
    "What do I need to make pancakes?",
    "How often should I water the garden?",
]


def questions(skippy: Path) -> list[Clip]:
    return [spoken(skippy, question) for question in QUESTIONS]


@cache
def spoken(skippy: Path, text: str) -> Clip:
    return trimmed(text, say(skippy, text, VOICE))


def pinned(skippy: Path, text: str, voice: str = VOICE) -> Clip:
    """Like `spoken`, but the same sound in every run: a voice never says a thing the same twice."""
    sound = kept("speech", f"{voice}: {text}".encode(), lambda: say(skippy, text, voice).tobytes())
    return trimmed(text, np.frombuffer(sound, "<f4"))


def say(skippy: Path, text: str, voice: str) -> Audio:
    with household() as env, tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "speech.wav"
        run([skippy, "say", "--voice", voice, "--out", file, text], env)
        return decode(file)


def trimmed(text: str, audio: Audio) -> Clip:
    """Cut to what is audible and set in digital silence, so the last sample of speech is known."""
    audible = spans(audio, bridge=0)
    if not audible:
        raise AssistantError(f"skippy say made no sound for: {text}")
    speech = audio[round(audible[0][0] * RATE) : round(audible[-1][1] * RATE)]
    padded = np.pad(speech, round(MARGIN_S * RATE))
    return Clip(text, padded, text, [(MARGIN_S, MARGIN_S + len(speech) / RATE)])
