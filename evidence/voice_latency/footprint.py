"""Memory and processor time of `skippy talk` and all that it starts, with a remote model."""

import time

from ear.call import Options
from ear.sound import Clip, spread
from ear.stage import Stage
from finding import Finding, note
from processes import tree
from voice_latency import lived_in

MAX_MEMORY_MB = 700
MAX_WAITING_PERCENT = 10
TURNS = 10
WAIT_S = 30


def measure(options: Options) -> Finding:
    clips = spread(options.load("speech"), options.count or TURNS)
    peaks: dict[int, int] = {}
    with lived_in.call(options.skippy, clips) as (stage, skippy):

        def sample() -> float:
            """Note each process's peak, and return the processor time used so far."""
            processes = tree(skippy.process.pid)
            peaks.update({pid: process.peak_bytes for pid, process in processes.items()})
            return sum(process.cpu_s for process in processes.values())

        answers = []
        for clip in clips:
            answers.append(answered(stage, clip))
            sample()
            note({"clip": clip.name, "answered": answers[-1], "peak_mb": megabytes(peaks)})
        started, used = time.monotonic(), sample()
        time.sleep(WAIT_S)
        waiting = (sample() - used) / (time.monotonic() - started)
        # A Skippy that had stopped listening would wait very cheaply.
        answers.append(answered(stage, clips[0]))
        sample()
    return judge(answers, megabytes(peaks), round(100 * waiting, 1))


def answered(stage: Stage, clip: Clip) -> bool:
    return stage.await_whole_answer(*stage.say(clip)) is not None


def megabytes(peaks: dict[int, int]) -> float:
    return round(sum(peaks.values()) / 1e6, 1)


def judge(answers: list[bool], peak_mb: float, waiting_percent: float) -> Finding:
    return Finding(
        {
            "turns": len(answers),
            "answered": sum(answers),
            "peak_memory_mb": peak_mb,
            "waiting_seconds": WAIT_S,
            "waiting_percent_of_a_core": waiting_percent,
        },
        {
            "every clip is answered, one of them after the wait": len(answers) > 1 and all(answers),
            # No memory at all means that no process was found.
            f"memory stays under {MAX_MEMORY_MB} MB": 0 < peak_mb < MAX_MEMORY_MB,
            f"waiting takes under {MAX_WAITING_PERCENT}% of a core": (
                0 <= waiting_percent < MAX_WAITING_PERCENT
            ),
        },
        len(answers),
    )
