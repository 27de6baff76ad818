"""Clips, and where sound starts and stops in them."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ear.listing import manifest

RATE = 16_000
FRAME = RATE // 200
AUDIBLE = 10 ** (-45 / 20)

Audio = NDArray[np.float32]
Span = tuple[float, float]
T = TypeVar("T")


@dataclass
class Clip:
    name: str
    audio: Audio
    reference: str
    speech: list[Span]


def load(folder: Path) -> list[Clip]:
    """The clips that `manifest.tsv` lists."""
    return [
        Clip(
            row["file"],
            decode(folder / row["file"]),
            row.get("reference") or "",
            [parse_span(span) for span in (row.get("speech") or "0-0").split()],
        )
        for row in manifest(folder)
    ]


def decode(file: Path, gain: str = "-n -6") -> Audio:
    """The file's sound, by default with its peak at -6 dBFS."""
    output = f"-t raw -e float -b 32 -c 1 - rate {RATE} gain {gain}".split()
    return np.frombuffer(subprocess.check_output(["sox", "-V1", file, *output]), "<f4")


def spread(clips: list[T], count: int) -> list[T]:
    count = min(count, len(clips))
    return [clips[i * len(clips) // count] for i in range(count)]


def pcm(audio: Audio) -> bytes:
    return bytes((audio.clip(-1, 1) * 32767).astype("<i2").data)


def parse_span(text: str) -> Span:
    start, end = text.split("-")
    return float(start), float(end)


def levels(audio: Audio) -> Audio:
    frames = audio[: len(audio) // FRAME * FRAME].reshape(-1, FRAME)
    power: Audio = np.mean(frames**2, axis=1)
    return np.sqrt(power)


def find(piece: Audio, tape: Audio) -> int:
    """The sample at which the tape is most like `piece`. A place gains nothing by being loud."""
    size = len(tape) + len(piece)
    match = np.fft.irfft(np.fft.rfft(tape, size) * np.conj(np.fft.rfft(piece, size)), size)
    so_far = np.cumsum(np.pad(tape, (1, len(piece))) ** 2, dtype=np.float64)
    energy = (so_far[len(piece) :] - so_far[: -len(piece)])[: len(tape)]
    return int(np.argmax(match[: len(tape)] / np.sqrt(energy + AUDIBLE**2)))


def spans(audio: Audio, bridge: float, above: float = AUDIBLE) -> list[Span]:
    """Audible stretches, joined across gaps under `bridge` seconds; clicks are dropped."""
    runs = np.flatnonzero(np.diff(np.r_[0, levels(audio) > above, 0])).reshape(-1, 2)
    found: list[Span] = []
    for start, end in runs * FRAME / RATE:
        if end - start < 0.02:
            continue
        if found and start - found[-1][1] < bridge:
            found[-1] = (found[-1][0], float(end))
        else:
            found.append((float(start), float(end)))
    return found
