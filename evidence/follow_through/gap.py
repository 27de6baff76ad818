"""The spoken gap with the built-in model, with a background read in flight and with none."""

import time
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

from doors.waiting import until
from ear.call import Options
from ear.scenes import percentile
from ear.sound import Clip
from ear.stage import Stage, staged
from finding import Figures, Finding, note
from follow_through.store import Store
from household import Server, serving
from processes import tree
from voice_latency import lived_in
from voice_latency.built_in import REPLY_S, ask, verified_gap

QUESTIONS, MAX_RATIO = 8, 1.15
# In cores, used by the model's process over the moment before a question.
BUSY, IDLE, MOMENT_S = 0.5, 0.1, 0.3


@dataclass
class Trial:
    with_a_read: bool
    cores: float
    looks_due: int
    gap_ms: int | None = None

    @property
    def is_as_meant(self) -> bool:
        if self.with_a_read:
            return self.cores >= BUSY and self.looks_due > 0
        return self.cores <= IDLE and not self.looks_due


class Reader:
    """Gives the model an item to look at, and waits for it to rest."""

    def __init__(self, server: Server) -> None:
        self.server, self.store, self.rounds = server, Store(server.env), 0

    def set_mode(self, mode: str) -> None:
        follow = {"mode": mode, "reflects": False, "quietFrom": "00:00", "quietUntil": "00:00"}
        settings = self.server.get("/api/settings")["settings"] | {"followThrough": follow}
        self.server.post("/api/settings", {"settings": settings})

    def begin(self) -> None:
        now = datetime.now(timezone.utc)
        self.set_mode("preview")
        # Another conversation each time, so that the model has it all to read.
        owed = "Hear what they decided about the weekend."
        self.store.plant(f"earlier {self.rounds % 8}", owed, now, now)
        self.rounds += 1
        self.server.post("/api/pulse", None)
        until(lambda: self.cores() >= BUSY, "the model to begin a read")

    def end(self) -> None:
        self.set_mode("off")
        until(lambda: not self.looks_due() and self.cores() <= IDLE, "the model to rest", REPLY_S)

    def looks_due(self) -> int:
        """One that has failed and waits for its next try is not in flight."""
        return len(self.store.read("SELECT 1 FROM jobs WHERE kind = 'look' AND attempts = 0"))

    def cores(self) -> float:
        def used() -> float:
            assert self.server.pid
            processes = tree(self.server.pid).items()
            return sum(it.cpu_s for pid, it in processes if is_the_model(pid))

        before, began = used(), time.monotonic()
        time.sleep(MOMENT_S)
        return round((used() - before) / (time.monotonic() - began), 2)


def is_the_model(pid: int) -> bool:
    return Path(f"/proc/{pid}/exe").resolve().name == "skippy-llm"


def measure(skippy: Path, count: int = QUESTIONS) -> Finding:
    clips = Options(skippy, count=count).questions()
    with lived_in.home(skippy) as home, staged(clips) as stage:
        return judge(converse(skippy, home | stage.room.env, stage, clips))


def converse(skippy: Path, env: dict[str, str], stage: Stage, clips: list[Clip]) -> list[Trial]:
    """Each question is asked both ways in one call, and the two take turns to go first."""
    trials, turns = [], []
    with serving(skippy, env) as server:
        reader = Reader(server)
        reader.set_mode("off")
        with lived_in.talking(skippy, env) as call:
            ask(stage, call, clips[-1])
            for number, clip in enumerate(clips):
                for with_a_read in (number % 2 == 0, number % 2 == 1):
                    reader.end()
                    if with_a_read:
                        reader.begin()
                    trials.append(Trial(with_a_read, reader.cores(), reader.looks_due()))
                    note(vars(trials[-1]))
                    turns.append(ask(stage, call, clip))
    # Whisper would take the cores from the model, so the tape is checked after the call.
    for trial, turn in zip(trials, turns, strict=True):
        trial.gap_ms = verified_gap(stage, turn)
    return trials


def judge(trials: list[Trial]) -> Finding:
    def figures(with_a_read: bool) -> Figures:
        own = [trial for trial in trials if trial.with_a_read == with_a_read]
        return {
            "median_ms": percentile([it.gap_ms for it in own if it.gap_ms is not None], 50),
            "gaps_ms": [trial.gap_ms for trial in own],
            "model_cores_before": [trial.cores for trial in own],
        }

    busy, calm = figures(True), figures(False)
    ratio = busy["median_ms"] and calm["median_ms"] and busy["median_ms"] / calm["median_ms"]
    return Finding(
        {"with_a_read": busy, "with_none": calm, "ratio": ratio and round(ratio, 3)},
        {
            "every question is answered": all(trial.gap_ms is not None for trial in trials),
            "a read is in flight before each question that should have one, and no other": all(
                trial.is_as_meant for trial in trials
            ),
            f"the median gap is at most {MAX_RATIO} of that with none": (
                bool(ratio) and ratio <= MAX_RATIO
            ),
        },
        len(trials),
    )
