"""The poor network vanishes for five seconds: in a request, just after it, and in its reply."""

import re
import threading
import time

import numpy as np

from ear import recipe, words
from ear.call import Options
from ear.room import SPEAKER
from ear.scenes import Row, ms
from ear.sound import Clip
from finding import Finding, note
from joining.call import Call, joined
from joining.gaps import LOSS, ROUND_TRIP_S
from voice_latency.lived_in import CONVERSATION

OUTAGE_S = 5
PATIENCE_S = 60
REQUEST = "Could you put some apples on the list for me, because we have eaten all of them?"
REPLY = (
    "Apples are on the list. The market by the river is open until four on Saturday. "
    "You could walk there together after lunch. Take the big basket, and bring home some bread."
)
# After so long a wait he may say a few words first, such as "Let me see".
ACKNOWLEDGED = re.compile(r"^(\S+ ){1,4}?(?=apples are)", re.IGNORECASE)


def measure(options: Options) -> Finding:
    clip = recipe.pinned(options.skippy, REQUEST)
    end = clip.speech[-1][1]
    # Seconds into the clip.
    moments = {"never": None, "request": end / 2, "pause": end + 0.3, "reply": end + 3}
    with joined(options.skippy, [clip]) as call:
        call.wire.round_trip_s, call.wire.loss = ROUND_TRIP_S, LOSS
        turns = {name: turn(call, clip, name, moment) for name, moment in moments.items()}
    return judge(turns)


def turn(call: Call, clip: Clip, name: str, cut_at: float | None) -> Row:
    stage, conversation = call.stage, CONVERSATION[1]
    stage.model.call, stage.model.replies = ("add_todo", {"name": f"Apples ({name})"}), [REPLY]
    before = len(call.home.get("/api/messages", conversationId=conversation))
    replies, lost = len(call.device.events("replied")), call.wire.lost
    if cut_at is not None:
        threading.Timer(cut_at, call.wire.cut, [OUTAGE_S]).start()
    began, ended = stage.say(clip)
    call.device.wait_until(lambda: len(call.device.events("replied")) > replies, PATIENCE_S)
    # Time for anything that would come twice.
    time.sleep(OUTAGE_S)
    stage.await_quiet()

    messages = call.home.get("/api/messages", conversationId=conversation)[before:]
    said = " ".join(message["text"] for message in messages if message["role"] == "user")
    sounds = stage.sounds(began)
    # Whisper repeats itself over long silence, so it is given only the sound.
    pieces = [stage.room.heard(SPEAKER, start - 0.07, end + 0.07) for start, end in sounds]
    played = words.transcribe(np.concatenate(pieces)) if pieces else ""
    note(f"{name}: {said!r}, {played!r}")
    return {
        "messages": len(messages),
        "reply_is_whole": [message["text"] for message in messages[1:]] == [REPLY],
        "items": sum(name in it["name"] for it in call.home.get("/api/todo-list")["items"]),
        "request_errors": words.errors(REQUEST, said)[0],
        "reply_errors": words.errors(REPLY, ACKNOWLEDGED.sub("", played))[0],
        "sound_s": round(sum(end - start for start, end in sounds), 1),
        "gap_ms": ms(sounds[0][0] - ended) if sounds else None,
        "packets_lost": call.wire.lost - lost,
    }


def judge(turns: dict[str, Row]) -> Finding:
    def is_whole(moment: str) -> bool:
        """Two words are left to the recognisers. A second of sound holds more."""
        turn = turns.get(moment)
        return (
            turn is not None
            and (turn["messages"], turn["items"], turn["reply_is_whole"]) == (2, 1, True)
            and max(turn["request_errors"], turn["reply_errors"]) <= 2
        )

    targets = {"uncut, it works": is_whole("never")} | {
        f"cut in the {moment}, nothing is lost or doubled": is_whole(moment)
        for moment in ("request", "pause", "reply")
    }
    return Finding(turns, targets, len(turns))
