"""A virtual room: one microphone, one loudspeaker, and one tape that records both.

Mouth and loudspeaker are the two channels of a single PulseAudio sink, so the tape holds
them on one sample clock and no program's own timestamps are involved.
"""

import os
import subprocess
import sys
import threading
import time
from collections import deque
from pathlib import Path

import numpy as np

from ear.sound import RATE, Audio, find, pcm

MOUTH, SPEAKER = 0, 1
RAW = ["--raw", "--format=s16le", f"--rate={RATE}"]
WIRING = """
load-module module-native-protocol-unix socket={socket} auth-anonymous=1
load-module module-null-sink sink_name=room rate=48000 channels=2 norewinds=1
load-module module-remap-sink sink_name=mouth master=room channels=1 remix=no \
master_channel_map=front-left channel_map=mono
load-module module-remap-sink sink_name=speaker master=room channels=1 remix=no \
master_channel_map=front-right channel_map=mono
load-module module-remap-source source_name=mic master=room.monitor channels=1 remix=no \
master_channel_map=front-left channel_map=mono
set-default-sink speaker
set-default-source mic
"""


class Room:
    """Times are seconds on the tape. `env` points a program at the room's devices."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._children: list[subprocess.Popen[bytes]] = []
        self._tape = bytearray()
        self._offsets: deque[float] = deque(maxlen=500)
        socket = folder / "socket"
        self.env = {"PULSE_SERVER": f"unix:{socket}"}
        (folder / "room.pa").write_text(WIRING.format(socket=socket))
        try:
            self._open(folder)
        except BaseException:
            self.__exit__()
            raise

    def _open(self, folder: Path) -> None:
        self._start(
            ["pulseaudio", "-n", "-F", str(folder / "room.pa"), "--exit-idle-time=-1"],
            HOME=str(folder),
            XDG_RUNTIME_DIR=str(folder),
        )
        deadline = time.monotonic() + 10
        while self._run(["pactl", "get-source-mute", "mic"]).returncode != 0:
            if time.monotonic() > deadline:
                raise TimeoutError("PulseAudio did not start. Run evidence/ear/setup --room.")
            time.sleep(0.1)
        recorder = self._start(
            ["parec", "-d", "room.monitor", "--channels=2", "--latency-msec=10", *RAW]
        )
        threading.Thread(target=self._record, args=(recorder,), daemon=True).start()
        hiss = f"sox -n -r {RATE} -b 16 -c 1 -e signed -t raw - synth 3600 pinknoise vol -55dB"
        self._start(["pacat", "-d", "mouth", "--channels=1", *RAW], self._start(hiss.split()))

    def __enter__(self) -> "Room":
        return self

    def __exit__(self, *_: object) -> None:
        for child in reversed(self._children):
            child.kill()
            child.wait()

    def now(self) -> float:
        return len(self._tape) // 4 / RATE

    def on_tape(self, monotonic: float) -> float:
        return monotonic - min(list(self._offsets))

    def heard(self, channel: int, start: float, end: float | None = None) -> Audio:
        first, last = (int(t * RATE) * 4 for t in (start, end or self.now()))
        frames = np.frombuffer(self._tape[first:last], dtype="<i2").reshape(-1, 2)
        return frames[:, channel].astype(np.float32) / np.float32(32768)

    def say(self, clip: Audio) -> float:
        """Play `clip` into the microphone and return when its first sample was on the tape."""
        before = self.now()
        (self._folder / "clip.raw").write_bytes(pcm(clip))
        self._run(["pacat", "-d", "mouth", "--channels=1", *RAW, str(self._folder / "clip.raw")])
        time.sleep(0.05)
        return before + find(clip[: 4 * RATE], self.heard(MOUTH, before, before + 6)) / RATE

    def add_background(self, audio: Audio) -> None:
        """Start `audio` playing into the microphone, under whatever else is said."""
        file = self._folder / "background.raw"
        file.write_bytes(pcm(audio))
        self._start(["pacat", "-d", "mouth", "--channels=1", *RAW, str(file)])

    def add_reverberation(self, response: Audio) -> None:
        """Let the microphone hear the loudspeaker through a room with this impulse response."""
        file = self._folder / "response.npy"
        np.save(file, response)
        convolver = [sys.executable, "-B", "-m", "ear.reverberation", str(file), *RAW]
        self._start(convolver, PYTHONPATH=str(Path(__file__).parents[1]))

    def add_echo(self) -> None:
        """Let the microphone hear the loudspeaker, about 60 ms late and 10 dB down."""
        self._run(
            "pactl load-module module-loopback source=speaker.monitor sink=mouth "
            "latency_msec=60 adjust_time=0".split()
        )
        stream = self._run("pactl list short sink-inputs".split()).stdout.splitlines()[-1].split()
        self._run(["pactl", "set-sink-input-volume", stream[0].decode(), "0.32"])

    def _record(self, recorder: subprocess.Popen[bytes]) -> None:
        assert recorder.stdout
        while chunk := os.read(recorder.stdout.fileno(), 65536):
            self._tape += chunk
            self._offsets.append(time.monotonic() - self.now())

    def _run(self, command: list[str]) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(command, env=os.environ | self.env, capture_output=True)

    def _start(
        self, command: list[str], feed: subprocess.Popen[bytes] | None = None, **env: str
    ) -> subprocess.Popen[bytes]:
        child = subprocess.Popen(
            command,
            env=os.environ | self.env | env,
            stdin=feed.stdout if feed else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._children.append(child)
        return child
