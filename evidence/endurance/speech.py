"""A recording to stand for a caller's microphone."""

import wave
from pathlib import Path

from ear import recipe
from ear.sound import RATE, pcm


def record(skippy: Path, words: str, file: Path) -> float:
    """Gives the second at which the words end."""
    clip = recipe.pinned(skippy, words)
    with wave.open(str(file), "wb") as recording:
        recording.setparams((1, 2, RATE, 0, "NONE", ""))
        recording.writeframes(pcm(clip.audio))
    return clip.speech[-1][1]
