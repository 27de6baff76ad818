"""Requests over a quieter voice that never stops, with spells of that voice alone between them."""

import time

import numpy as np

from ear import recipe, words
from ear.assistant import Assistant
from ear.call import Options
from ear.scenes import Row, error_rate, ms, percentile
from ear.sound import RATE, Audio, Clip, spread
from ear.stage import Stage
from finding import Finding, publishable
from voice_latency import lived_in

REQUESTS = 4
DOWN_DB = 15
HEAD_START_S = 2
ALONE_S = 10
LONGEST_ROUND_S = 90


def measure(options: Options) -> Finding:
    monologues = options.load("monologues")
    questions = spread(recipe.QUESTIONS, options.count or REQUESTS)
    clips = [recipe.pinned(options.skippy, question) for question in questions]
    level = float(np.mean([speech_level(clip) for clip in clips])) * 10 ** (-DOWN_DB / 20)
    programme = np.concatenate([clip.audio * (level / speech_level(clip)) for clip in monologues])
    with lived_in.call(options.skippy, clips) as (stage, skippy):
        stage.room.add_background(np.resize(programme, len(clips) * LONGEST_ROUND_S * RATE))
        time.sleep(HEAD_START_S)
        rows = [ask(stage, skippy, clip, first=clip is clips[0]) for clip in clips]
    return judge(rows)


def speech_level(clip: Clip) -> float:
    speech: Audio = np.concatenate(
        [clip.audio[round(start * RATE) : round(end * RATE)] for start, end in clip.speech]
    )
    return float(np.sqrt(np.mean(speech**2)))


def ask(stage: Stage, skippy: Assistant, clip: Clip, first: bool) -> Row:
    began, ended = stage.say(clip)
    found = stage.await_answer(began, ended)
    turns = len(skippy.events("recorded"))
    stage.await_quiet()
    alone = stage.room.now()
    time.sleep(ALONE_S)
    received = found[1].said_by("user")[-1] if found else ""
    return {
        "clip": clip.name,
        "gap_ms": ms(found[0] - ended) if found else None,
        "received": received,
        # Until the person has spoken, nothing says that the other voice is the quieter one.
        "errors": words.errors(clip.reference, received, anywhere=first),
        "stray_turns": len(skippy.events("recorded")) - turns,
        "stray_sounds": len(stage.sounds(alone, bridge=0.8)),
    }


def judge(rows: list[Row]) -> Finding:
    gaps = [row["gap_ms"] for row in rows if row["gap_ms"] is not None]
    figures = {
        "requests": len(rows),
        "answered": len(gaps),
        "median_ms": percentile(gaps, 50),
        "word_error_rate": error_rate(rows) if rows else None,
        "seconds_alone": ALONE_S * len(rows),
        "rows": rows,
    }
    return Finding(
        publishable(figures, "gap_ms", "errors", "stray_turns", "stray_sounds"),
        {
            "every request is answered": 0 < len(gaps) == len(rows),
            "the words that reach the model are mostly the request's": all(
                wrong * 2 <= total for wrong, total in (row["errors"] for row in rows)
            ),
            "the television alone gets no answer": not any(
                row["stray_turns"] or row["stray_sounds"] for row in rows
            ),
        },
        len(rows),
    )
