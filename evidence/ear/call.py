"""What every measurement starts from: the options, the clips, and an assistant on a call."""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from arguments import add_data, add_program, positive
from ear import recipe, sound
from ear.assistant import SKIPPY, Assistant, Command, household, listening
from ear.scenes import SCENES
from ear.sound import Clip
from ear.stage import SETTLE_S, Stage, staged

PIPECAT = Path(__file__).with_name("peers") / "pipecat"
BEEPER = Path(__file__).with_name("peers") / "beeper.py"


@dataclass
class Options:
    skippy: Path = SKIPPY
    data: Path | None = None
    count: int | None = None

    def recordings(self, folder: str) -> Path:
        if not self.data:
            raise FileNotFoundError(
                f"This needs recordings in {folder}/. Name their folder with --data or SKIPPY_DATA."
            )
        return self.data / folder

    def load(self, folder: str) -> list[Clip]:
        if folder == "speech" and not self.data:
            return recipe.questions(self.skippy)
        return sound.load(self.recordings(folder))

    def clips(self, scene: str) -> list[Clip]:
        _, folder, count = SCENES[scene]
        clips = self.load(folder)
        if scene == "interruptions":
            clips = [clip for clip in clips if clip.speech[-1][1] - clip.speech[0][0] > 1.2]
        return sound.spread(clips, self.count or count)

    def questions(self) -> list[Clip]:
        """The recipe's clips, whether or not there are recordings."""
        chosen = recipe.questions(self.skippy)
        return sound.spread(chosen, self.count or len(chosen))


def add_options(parser: argparse.ArgumentParser) -> None:
    add_program(parser)
    add_data(parser, "recordings, without which the recipe's ten questions stand in")
    parser.add_argument("--count", type=positive, help="how many clips, spread over the manifest")


@contextmanager
def call(
    command: Command, speech: list[Clip], echo: bool = False
) -> Iterator[tuple[Stage, Assistant]]:
    """An assistant that listens in a new room, with a new household and the stand-in model."""
    with staged(speech) as stage, household() as env, listening(command, env | stage.env) as agent:
        if echo:
            stage.room.add_echo()
        time.sleep(SETTLE_S)
        yield stage, agent
