"""The gap with the built-in language model, in a new conversation and in a long one."""

import time
from dataclasses import dataclass
from pathlib import Path

from ear import words
from ear.assistant import Assistant, AssistantError, listening, run
from ear.call import Options
from ear.room import SPEAKER
from ear.scenes import Row, ms, percentile
from ear.sound import Clip
from ear.stage import SETTLE_S, Stage, staged
from finding import Finding, note
from targets import all_of, at_most
from voice_latency import lived_in
from voice_latency.lived_in import CONVERSATION, HISTORY
from voice_latency.stages import own_timing

MAX_P90_MS = 4000
REPLY_S = 120
OPENING_S = 5


@dataclass
class Turn:
    ended: float
    onset: float | None
    reply: str


def measure(options: Options) -> Finding:
    return judge({"new": converse(options, []), "long": converse(options, HISTORY)})


def converse(options: Options, history: list[str]) -> Row:
    clips = options.questions()
    note(f"{len(clips)} questions after {len(history)} messages")
    with lived_in.home(options.skippy) as env, staged(clips) as stage:
        if history:
            seed(options.skippy, stage, env, history)
        started = time.monotonic()
        talk = [str(options.skippy), "talk", "--json", *CONVERSATION]
        with listening(talk, env | stage.room.env) as skippy:
            start_s = time.monotonic() - started
            time.sleep(SETTLE_S)
            turns = [ask(stage, skippy, clip) for clip in clips]
            timing = own_timing(skippy.events("timed"))
        # Whisper would take the cores from the model, so the tape is checked after the call.
        gaps = [verified_gap(stage, turn) for turn in turns]
    answered = [gap for gap in gaps if gap is not None]
    return {
        "messages_before": len(history),
        "seconds_until_listening": round(start_s, 1),
        "turns": len(gaps),
        "answered": len(answered),
        "median_ms": percentile(answered, 50),
        "p90_ms": percentile(answered, 90),
        "gaps_ms": gaps,
        "own_timing": timing,
    }


def seed(skippy: Path, stage: Stage, env: dict[str, str], history: list[str]) -> None:
    """Type the person's half of `history`, and have the stand-in model give the other."""
    for said, reply in zip(history[::2], history[1::2], strict=True):
        stage.model.replies = [reply]
        run([skippy, "chat", *CONVERSATION, said], env | stage.env)
    shown = [m for m in stage.model.requests[-1].messages if m["role"] in ("user", "assistant")]
    if len(shown) < 40:
        raise AssistantError(f"The model was shown only {len(shown)} of the seeded messages.")


def ask(stage: Stage, skippy: Assistant, clip: Clip) -> Turn:
    def outcomes() -> list[Row]:
        return skippy.events("replied", "failed")

    before = len(outcomes())
    began, ended = stage.say(clip)
    skippy.wait_until(lambda: outcomes()[before:], REPLY_S)
    stage.await_quiet()
    onset = next((onset for onset, _ in stage.sounds(began)), None)
    events = outcomes()[before:]
    note({"clip": clip.name, "first_sound_ms": onset and ms(onset - ended), "events": events})
    failed = not events or any(event["type"] == "failed" for event in events)
    return Turn(ended, onset, "" if failed else events[0]["text"])


def verified_gap(stage: Stage, turn: Turn) -> int | None:
    """The first sound must follow the question, and open with the words of the reply."""
    if not turn.reply or turn.onset is None or turn.onset < turn.ended:
        return None
    # Bridging the pause between sentences keeps a one-word opener with the words after it.
    onset, end = stage.sounds(turn.ended, bridge=0.8)[0]
    opening = stage.room.heard(SPEAKER, onset - 0.05, min(end + 0.05, onset + OPENING_S))
    spoken = words.transcribe(opening)
    if not words.opens_with(spoken, turn.reply):
        note({"on_tape": spoken, "but_the_reply_was": turn.reply})
        return None
    return ms(turn.onset - turn.ended)


def judge(conversations: dict[str, Row]) -> Finding:
    targets: dict[str, bool] = {}
    for name in ("new", "long"):
        result = conversations.get(name, {})
        targets |= {
            f"every question is answered ({name})": all_of(result, "answered", "turns"),
            f"p90 is at most {MAX_P90_MS} ms ({name})": at_most(result.get("p90_ms"), MAX_P90_MS),
        }
    return Finding(conversations, targets, sum(it["turns"] for it in conversations.values()))
