"""Speaks the rambles in one call, and collects what each left behind."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import numpy as np

from ear import recipe, words
from ear.assistant import Assistant
from ear.call import Options
from ear.scenes import Row, ms
from ear.sound import RATE, Audio, Clip, Span, spread
from ear.stage import Stage, staged
from finding import Finding, note
from household import Server, serving
from turn_taking.rambles import landing
from turn_taking.rambles.scripted import Scripted
from turn_taking.rambles.scripts import PAUSE, RAMBLES
from turn_taking.rambles.verdict import Rambled, judge
from voice_latency import lived_in

REPLY_S = 90


def measure(options: Options, hosted: Mapping[str, str] | None = None) -> Finding:
    """`hosted` holds the variables that choose a real model."""
    names = spread(list(RAMBLES), options.count or len(RAMBLES))
    clips = [spoken(options.skippy, name) for name in names]
    with lived_in.home(options.skippy) as env, staged(clips, Scripted) as stage:
        env |= {**stage.room.env, **hosted} if hosted else stage.env
        with (
            serving(options.skippy, env) as server,
            lived_in.talking(options.skippy, env) as skippy,
        ):
            finding = judge([ramble(stage, skippy, server, clip) for clip in clips])
    finding.figures["model"] = "hosted" if hosted else "scripted"
    return finding


def spoken(skippy: Path, name: str) -> Clip:
    script = RAMBLES[name].script
    pieces = PAUSE.split(script)
    phrases = [recipe.pinned(skippy, phrase) for phrase in pieces[::2]]
    return joined(name, phrases, [float(pause) for pause in pieces[1::2]])


def joined(name: str, phrases: list[Clip], pauses: list[float]) -> Clip:
    """The phrases in a row, with exactly these silences between their speech."""
    parts: list[Audio] = []
    speech: list[Span] = []
    for phrase, pause in zip(phrases, [recipe.MARGIN_S, *pauses], strict=True):
        [(start, end)] = phrase.speech
        parts.append(np.zeros(round(pause * RATE), np.float32))
        at = sum(map(len, parts)) / RATE
        parts.append(phrase.audio[round(start * RATE) : round(end * RATE)])
        speech.append((at, at + end - start))
    audio = np.pad(np.concatenate(parts), (0, round(recipe.MARGIN_S * RATE)))
    return Clip(name, audio, " ".join(phrase.reference for phrase in phrases), speech)


def ramble(stage: Stage, skippy: Assistant, server: Server, clip: Clip) -> Rambled:
    kinds = "recorded", "receipt", "replied", "failed"
    known, before = landing.items(server), len(skippy.events(*kinds))

    def events(*wanted: str) -> list[Row]:
        return [event for event in skippy.events(*kinds)[before:] if event["type"] in wanted]

    began, ended = stage.say(clip)
    early = len(events("replied", "failed"))
    skippy.wait_until(lambda: events("replied", "failed")[early:], REPLY_S)
    stage.await_quiet()

    heard = " ".join(event["text"] for event in events("recorded"))
    rambled = Rambled(
        name=clip.name,
        seconds=round(ended - began),
        turns=len(events("recorded")),
        onsets_ms=[ms(onset - ended) for onset, _ in stage.sounds(began, bridge=0.8)],
        failures=len(events("failed")),
        heard=heard,
        errors=words.errors(clip.reference, heard),
        landed=[item for key, item in landing.items(server).items() if key not in known],
        actions=[event["receipt"]["action"] for event in events("receipt")],
    )
    note(asdict(rambled))
    return rambled
