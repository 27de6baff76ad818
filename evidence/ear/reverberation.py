"""A real room's echo, as an impulse response.

As a program, it plays the loudspeaker into the microphone through such a response.
usage: python -m ear.reverberation RESPONSE.npy PULSEAUDIO_FORMAT_OPTIONS
"""

import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ear.sound import RATE, Audio, pcm

TAPS = RATE // 4
LEAD = RATE // 100  # kept before the strongest path
BLOCK = RATE // 100
BUFFER_MS = 120  # outlasts a busy moment, which would otherwise shift the echo
# Keeps the response small at pitches that were hardly played.
DAMPING = 1e-3


@dataclass
class Echo:
    response: Audio
    delay_s: float
    explained: float  # the share of the microphone's power that the response accounts for
    gain_db: float


def estimate(played: Audio, heard: Audio) -> Echo:
    """The linear path from `played` to `heard`. The two need not start together."""
    size = 1 << (len(played) + len(heard) + TAPS).bit_length()
    source, echo = np.fft.rfft(played, size), np.fft.rfft(heard, size)
    power = np.abs(source) ** 2
    paths = np.fft.irfft(echo * source.conj() / (power + DAMPING * power.mean() + 1e-12), size)
    strongest = int(np.argmax(np.abs(paths)))
    window = np.arange(strongest - LEAD, strongest - LEAD + TAPS) % size
    trimmed = np.zeros(size)
    trimmed[window] = paths[window]
    predicted = np.fft.irfft(np.fft.rfft(trimmed) * source, size)[: len(heard)].astype(np.float32)
    return Echo(
        response=paths[window].astype(np.float32),
        delay_s=strongest / RATE,
        explained=1 - energy(heard - predicted) / energy(heard),
        gain_db=float(10 * np.log10(energy(predicted) / energy(played))),
    )


def energy(audio: Audio) -> float:
    return float(np.sum(audio**2)) + 1e-12


def reverberate(blocks: Iterable[Audio], response: Audio) -> Iterator[Audio]:
    recent = np.zeros(len(response) - 1, np.float32)
    for block in blocks:
        joined = np.concatenate([recent, block])
        recent = joined[len(block) :]
        yield np.convolve(joined, response, "valid").astype(np.float32)


def main() -> None:
    response, mono = np.load(sys.argv[1]), ["--channels=1", *sys.argv[2:]]
    # Started only now, since sound that had queued up would delay the echo for good.
    tap = ["parec", "-d", "speaker.monitor", "--latency-msec=10", *mono]
    feed = ["pacat", "-d", "mouth", f"--latency-msec={BUFFER_MS}", *mono]
    speaker = subprocess.Popen(tap, stdout=subprocess.PIPE).stdout
    microphone = subprocess.Popen(feed, stdin=subprocess.PIPE, bufsize=0).stdin
    assert speaker
    assert microphone
    raw = iter(partial(speaker.read, 2 * BLOCK), b"")
    blocks = (np.frombuffer(block, "<i2").astype(np.float32) / np.float32(32768) for block in raw)
    for block in reverberate(blocks, response):
        microphone.write(pcm(block))


if __name__ == "__main__":
    main()
