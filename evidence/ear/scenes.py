"""What a listener in the room can measure. Each scene returns its figures and its rows."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from ear import words
from ear.room import SPEAKER, Room
from ear.sound import Clip, levels, spans
from ear.stage import Stage

Row = dict[str, Any]


def gaps(stage: Stage, clips: list[Clip]) -> Row:
    """From the end of a request to the first sound of its answer."""
    return gap_figures([gap(stage, clip) for clip in clips], clips)


def gap(stage: Stage, clip: Clip) -> Row:
    began, ended = stage.say(clip)
    stage.await_whole_answer(began, ended)
    found = stage.verified_answer(began, ended)
    received = found[1].said_by("user")[-1] if found else ""
    first = next((onset for onset, _ in stage.sounds(began)), None)
    return {
        "clip": clip.name,
        "gap_ms": ms(found[0] - ended) if found else None,
        "first_sound_ms": ms(first - ended) if first else None,
        "received": received,
        "errors": words.errors(clip.reference, received),
        "requests": len(stage.requests(began)),
    }


def gap_figures(rows: list[Row], clips: list[Clip]) -> Row:
    answered = [row["gap_ms"] for row in rows if row["gap_ms"] is not None]
    return {
        "turns": len(rows),
        "answered": len(answered),
        "median_ms": percentile(answered, 50),
        "p90_ms": percentile(answered, 90),
        "spoke_too_soon": sum((row["first_sound_ms"] or 0) < 0 for row in rows),
        "word_error_rate": error_rate(rows),
        "unhurried_word_error_rate": unhurried_error_rate(clips),
        "rows": rows,
    }


def monologues(stage: Stage, clips: list[Clip]) -> Row:
    """How often a long speaker is talked over, and whether every word still arrives."""
    rows: list[Row] = []
    for clip in clips:
        began, ended = stage.say(clip)
        found = stage.await_whole_answer(began, ended)
        received = " ".join(found[1].said_by("user")) if found else ""
        rows.append(
            {
                "clip": clip.name,
                "pauses": len(clip.speech) - 1,
                "talk_overs": sum(onset < ended for onset, _ in stage.sounds(began, bridge=0.8)),
                "gap_ms": ms(found[0] - ended) if found else None,
                "errors": words.errors(clip.reference, received, anywhere=True),
            }
        )
    answered = [row["gap_ms"] for row in rows if row["gap_ms"] is not None]
    return {
        "turns": len(rows),
        "answered": len(answered),
        "median_ms": percentile(answered, 50),
        "pauses": sum(row["pauses"] for row in rows),
        "talk_overs": sum(row["talk_overs"] for row in rows),
        "word_error_rate": error_rate(rows),
        "unhurried_word_error_rate": unhurried_error_rate(clips, anywhere=True),
        "rows": rows,
    }


def interruptions(stage: Stage, clips: list[Clip]) -> Row:
    """How soon a reply gives way by 12 dB, and whether history keeps only what was heard."""
    rows: list[Row] = []
    for clip in clips:
        row: Row = {"clip": clip.name, "stop_ms": None, "history_error": None}
        rows.append(row)
        onset = stage.start_long_reply()
        if onset is None:
            continue
        earlier = stage.model.requests[-1].said_by("assistant")[-1]
        time.sleep(max(0, onset + 1 - stage.room.now()))
        began, ended = stage.say(clip)
        found = stage.await_answer(began, ended)
        reply = stage.room.heard(SPEAKER, onset, ended)
        gave_way = onset + spans(reply, 0.1, above=levels(reply).max() / 4)[-1][1]
        silent = onset + spans(reply, 0.1)[-1][1] < ended - 0.1
        stage.await_quiet()
        if found and silent and gave_way > began - 0.5:
            kept = found[1].said_by("assistant")[-1]
            if kept == earlier:  # nothing of the interrupted reply was kept
                kept = ""
            row["stop_ms"] = ms(max(0, gave_way - began))
            row["history_error"] = len(kept.split()) - len(words.transcribe(reply).split())
    stopped = [row for row in rows if row["stop_ms"] is not None]
    return {
        "tries": len(rows),
        "stopped": len(stopped),
        "median_ms": percentile([row["stop_ms"] for row in stopped], 50),
        "history_error_words": percentile([abs(row["history_error"]) for row in stopped], 50),
        "rows": rows,
    }


def noise(stage: Stage, clips: list[Clip]) -> Row:
    """Whether sounds that are not speech get an answer."""
    rows: list[Row] = []
    for clip in clips:
        began = stage.room.say(clip.audio)
        time.sleep(4)
        rows.append({"clip": clip.name, "answered": bool(stage.sounds(began))})
        stage.await_quiet()
    return {
        "noises": len(rows),
        "false_answers": sum(row["answered"] for row in rows),
        "still_listening": stage.start_long_reply() is not None,
        "rows": rows,
    }


def echo(stage: Stage, clips: list[Clip], add: Callable[[Room], None] = Room.add_echo) -> Row:
    """Whether a reply, heard by the microphone, lasts as long as without and is not answered."""

    def reply() -> Row:
        onset = stage.start_long_reply()
        time.sleep(24)
        heard = stage.sounds(onset, bridge=1) if onset else []
        seconds = round(heard[0][1] - heard[0][0], 1) if heard else 0
        return {"seconds": seconds, "stretches": len(heard)}

    usual = reply()["seconds"]
    add(stage.room)
    rows = [reply() for _ in clips]
    whole = sum(r["stretches"] == 1 and abs(r["seconds"] - usual) < 0.15 * usual for r in rows)
    return {"replies": len(rows), "whole": whole, "seconds_without_echo": usual, "rows": rows}


def ms(seconds: float) -> int:
    return round(seconds * 1000)


def percentile(values: list[int], which: int) -> int | None:
    return round(float(np.percentile(values, which))) if values else None


def error_rate(rows: list[Row]) -> float | None:
    wrong, total = np.sum([row["errors"] for row in rows], axis=0)
    return float(round(wrong / total, 3)) if total else None


def unhurried_error_rate(clips: list[Clip], anywhere: bool = False) -> float | None:
    """What Whisper base gets wrong when it is given each clip whole, and all the time it needs."""
    heard = [(clip.reference, words.unhurried(clip.audio)) for clip in clips]
    return error_rate([{"errors": words.errors(*pair, anywhere)} for pair in heard])


SCENES: dict[str, tuple[Callable[[Stage, list[Clip]], Row], str, int]] = {
    "gaps": (gaps, "speech", 30),
    "monologues": (monologues, "monologues", 9),
    "dictation": (monologues, "dictation", 1),
    "interruptions": (interruptions, "speech", 8),
    "noise": (noise, "noise", 13),
    "echo": (echo, "speech", 3),
}
