"""`skippy talk --join` on the second host, with a lived-in household on the first."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ear.assistant import Assistant, household, listening, run
from ear.sound import Clip
from ear.stage import SETTLE_S, Stage, staged
from household import Server, serving
from joining.network import NEAR, Wire, wired
from voice_latency import lived_in


@dataclass
class Call:
    stage: Stage
    wire: Wire
    home: Server
    device: Assistant


@contextmanager
def joined(skippy: Path, speech: list[Clip]) -> Iterator[Call]:
    fetch_models(skippy)
    with (
        lived_in.home(skippy) as env,
        wired() as wire,
        staged(speech) as stage,
        # Only the device is told where the room is.
        serving(skippy, env | {"SKIPPY_MODEL_URL": stage.model.url}) as home,
        household() as afar,
    ):
        home.command("hub", "on", "--port", "0")
        url = next(url for url in home.command("hub").split() if f"//{NEAR}:" in url)
        command = [*wire.afar, str(skippy), "talk", "--json", "--join", url, *lived_in.CONVERSATION]
        with listening(command, afar | stage.room.env | {"SKIPPY_TOKEN": home.token}) as device:
            time.sleep(SETTLE_S)
            yield Call(stage, wire, home, device)


def fetch_models(skippy: Path) -> None:
    """Neither host reaches the internet."""
    with household() as env:
        greeting = Path(env["SKIPPY_HOME"], "greeting.wav")
        run([skippy, "say", "--out", greeting, "Hello there."], env)
        run([skippy, "transcribe", greeting], env)
