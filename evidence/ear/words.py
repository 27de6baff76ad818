"""Which words reached the model, and which came out of the loudspeaker."""

import hashlib
import os
from difflib import SequenceMatcher
from functools import cache
from typing import Any

import numpy as np
from whisper_normalizer.english import EnglishTextNormalizer

from ear.keeping import CACHE, kept
from ear.sound import RATE, Audio

WHISPER = CACHE / "whisper-base"
normalise = EnglishTextNormalizer()


def errors(reference: str, received: str, anywhere: bool = False) -> tuple[int, int]:
    """Word errors and reference length. With `anywhere`, words before and after are free."""
    wanted, got = normalise(reference).split(), normalise(received).split()
    cost = np.arange(len(got) + 1) * (not anywhere)
    for word in wanted:
        above, cost = cost, cost + 1
        for j, other in enumerate(got, 1):
            cost[j] = min(cost[j], cost[j - 1] + 1, above[j - 1] + (word != other))
    return int(cost.min() if anywhere else cost[-1]), len(wanted)


def likeness(spoken: str, reply: str, letters: int = 200) -> float:
    """From 0 to 1, how much the first `letters` of `spoken` resemble the start of `reply`."""
    head = normalise(spoken)[:letters]
    return SequenceMatcher(None, head, normalise(reply)[: len(head)]).ratio() if head else 0


def opens_with(spoken: str, reply: str) -> bool:
    """Whether a sound begins with the reply's own words, as a filler does not."""
    return likeness(spoken, reply, letters=16) > 0.55


def transcribe(audio: Audio) -> str:
    segments, _ = whisper().transcribe(np.pad(audio, RATE // 4), language="en", temperature=0)
    return "".join(segment.text for segment in segments).strip()


def unhurried(audio: Audio) -> str:
    """Like `transcribe`, but done only once for each clip and model."""
    key = whisper_digest() + audio.tobytes()
    return kept("transcripts", key, lambda: transcribe(audio).encode()).decode()


@cache
def whisper_digest() -> bytes:
    return hashlib.sha256((WHISPER / "model.bin").read_bytes()).digest()


@cache
def whisper() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from faster_whisper import WhisperModel

    return WhisperModel(str(WHISPER), compute_type="int8", cpu_threads=2)
