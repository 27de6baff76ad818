"""The room and the stand-in model together: who spoke when, and which sound is an answer."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ear import words
from ear.model import LONG, Model, Request
from ear.room import SPEAKER, Room
from ear.sound import Clip, Span, spans

SETTLE_S = 3.0
PATIENCE_S = 8.0
FINISHED_S = 1.5
SLACK_S = 0.03  # the tape runs up to one sink buffer ahead of the wall clock


@dataclass
class Stage:
    room: Room
    model: Model
    speech: list[Clip]

    @property
    def env(self) -> dict[str, str]:
        """Points an assistant at the room's devices and the stand-in model."""
        return self.room.env | {"SKIPPY_MODEL_URL": self.model.url}

    def say(self, clip: Clip) -> Span:
        """Speak, and return when the speech began and ended."""
        at = self.room.say(clip.audio)
        return at + clip.speech[0][0], at + clip.speech[-1][1]

    def sounds(self, since: float, bridge: float = 0.15) -> list[Span]:
        found = spans(self.room.heard(SPEAKER, since), bridge=bridge)
        return [(since + start, since + end) for start, end in found]

    def requests(self, since: float) -> list[tuple[float, Request]]:
        timed = [(self.room.on_tape(r.first_token or 0), r) for r in self.model.requests]
        return [(at, request) for at, request in timed if at > since]

    def answer(self, began: float, ended: float) -> tuple[float, Request] | None:
        """The first sound after the speech that a model's reply precedes."""
        for onset, _ in self.sounds(began):
            replies = [request for at, request in self.requests(began) if at < onset + SLACK_S]
            if onset > ended and replies:
                return onset, replies[-1]
        return None

    def verified_answer(self, began: float, ended: float) -> tuple[float, Request] | None:
        """Like `answer`, once the reply is over, but the sound must open with a reply's words."""
        for onset, end in self.sounds(began):
            if onset < ended:
                return None
            spoken = words.transcribe(self.room.heard(SPEAKER, onset - 0.05, end + 0.05))
            replies = [request for at, request in self.requests(began) if at < onset + SLACK_S]
            replies.sort(key=lambda request: words.likeness(spoken, request.reply))
            if replies and words.opens_with(spoken, replies[-1].reply):
                return onset, replies[-1]
            print(f"ear: no reply opens with {spoken!r}, at {onset - ended:.2f} s", file=sys.stderr)
        return None

    def await_answer(self, began: float, ended: float) -> tuple[float, Request] | None:
        while not (found := self.answer(began, ended)) and self.room.now() < ended + PATIENCE_S:
            time.sleep(0.2)
        return found

    def await_whole_answer(self, began: float, ended: float) -> tuple[float, Request] | None:
        """Also waits out a second answer, which a split turn brings up to one gap later."""
        found = self.await_answer(began, ended)
        self.await_quiet(max(FINISHED_S, found[0] - ended + 0.5) if found else FINISHED_S)
        return found

    def await_quiet(self, quiet: float = FINISHED_S) -> None:
        deadline = self.room.now() + 60
        while self.sounds(self.room.now() - quiet) and self.room.now() < deadline:
            time.sleep(0.2)

    def start_long_reply(self) -> float | None:
        """Ask something, and return the onset of a reply of about fourteen seconds."""
        self.model.replies = [LONG]
        for clip in self.speech[:3]:
            if found := self.await_answer(*self.say(clip)):
                return found[0]
        return None


@contextmanager
def staged(speech: list[Clip], kind: type[Model] = Model) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory() as scratch, Room(Path(scratch)) as room, kind() as model:
        yield Stage(room, model, speech)
