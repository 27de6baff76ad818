"""One call that lasts an hour, and whether its memory stays flat."""

import itertools
import random
import statistics
import threading
import time
from pathlib import Path

from doors.connecting import Json
from ear import recipe
from ear.assistant import Assistant
from ear.sound import Clip
from ear.stage import Stage
from finding import Finding, note
from processes import resident_mb
from voice_latency import lived_in

MINUTES = 60
SEED = 60
APART_S = 10, 15
SAMPLE_S = 5
# A busy machine is slow, which is not what is being measured.
PATIENCE_S = 30
MOST_GROWTH = 0.05
LEAST_ANSWERED = 0.95
# The call is cut into so many stretches. The first is for warming up.
STRETCHES = 6


def measure(skippy: Path, count: int | None) -> Finding:
    return judge(observe(skippy, count or MINUTES))


def observe(skippy: Path, minutes: int) -> Json:
    clips = [recipe.pinned(skippy, question) for question in recipe.QUESTIONS]
    questions, chance = itertools.cycle(clips), random.Random(SEED)
    answers: list[bool] = []
    samples: list[tuple[float, float]] = []
    with lived_in.call(skippy, clips) as (stage, call):
        began, is_over = time.monotonic(), threading.Event()

        def sample() -> None:
            while not is_over.wait(SAMPLE_S):
                samples.append((time.monotonic() - began, resident_mb(call.process.pid)))

        threading.Thread(target=sample, daemon=True).start()
        while time.monotonic() < began + 60 * minutes and call.process.poll() is None:
            next_at = time.monotonic() + chance.uniform(*APART_S)
            answers.append(is_answered(stage, call, next(questions)))
            if len(answers) % 10 == 0:
                note({"asked": len(answers), "answered": sum(answers), "memory": samples[-1]})
            time.sleep(max(next_at - time.monotonic(), 0))
        is_over.set()
        is_alive = any(is_answered(stage, call, clip) for clip in clips[:2])
    return {"minutes": minutes, "samples": samples, "answers": answers, "alive": is_alive}


def is_answered(stage: Stage, call: Assistant, clip: Clip) -> bool:
    """Skippy says that he has replied, and the tape has sound after the model's words."""
    with call.output.open() as printed:
        printed.seek(0, 2)
        began, ended = stage.say(clip)
        since = ""
        while '"replied"' not in since and stage.room.now() < ended + PATIENCE_S:
            time.sleep(0.25)
            since += printed.read()
    return '"replied"' in since and stage.answer(began, ended) is not None


def judge(observed: Json) -> Finding:
    minutes, samples, answers = observed["minutes"], observed["samples"], observed["answers"]
    stretch_s = 60 * minutes / STRETCHES
    stretches = [
        [mb for at, mb in samples if at // stretch_s == number] for number in range(STRETCHES)
    ]
    medians = [round(statistics.median(each), 1) if each else 0 for each in stretches]
    early, late = medians[1], medians[-1]
    warm = [(at / 3600, mb) for at, mb in samples if at >= stretch_s]
    slope = statistics.linear_regression(*zip(*warm, strict=True))[0] if len(warm) > 1 else 0
    fewest_questions = 60 * minutes / APART_S[1] * 0.8
    return Finding(
        {
            "minutes": minutes,
            "questions": len(answers),
            "answered": sum(answers),
            "median_mb_by_sixth": medians,
            "early_mb": early,
            "late_mb": late,
            "peak_mb": max((mb for _, mb in samples), default=0),
            "growth_percent": round(100 * (late / early - 1), 1) if early else None,
            "slope_mb_an_hour": round(slope, 1),
        },
        {
            "the call lasted an hour, and was sampled throughout": (
                minutes >= MINUTES and all(medians)
            ),
            f"memory in the last sixth is at most {MOST_GROWTH:.0%} above the second": (
                0 < late <= early * (1 + MOST_GROWTH)
            ),
            f"questions kept coming, and {LEAST_ANSWERED:.0%} were answered": (
                sum(answers) >= LEAST_ANSWERED * max(len(answers), fewest_questions)
            ),
            "the call still answers at the end": observed["alive"],
        },
        cases=minutes if answers else 0,
    )
