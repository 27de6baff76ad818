"""The ear's `echo` scene, with the ear's plain echo and then with that of a recorded room."""

from collections.abc import Callable

from ear import reverberation, scenes, sound
from ear.call import Options
from ear.listing import manifest
from ear.reverberation import Echo
from ear.room import MOUTH, SPEAKER, Room
from ear.scenes import Row, ms
from finding import Finding, publishable
from targets import all_of
from voice_latency import lived_in

LAST_REPLY_S = 23  # the scene ends 24 s after its last reply began
MIN_GAIN_DB = -20
MIN_EXPLAINED = 0.9  # less means that the machine stalled, and the echo's delay jumped


def measure(options: Options) -> Finding:
    folder = options.recordings("echo")
    pair = manifest(folder)[0]
    played, heard = (sound.decode(folder / pair[side], gain="0") for side in ("far_end", "mic"))
    recorded = reverberation.estimate(played, heard)
    finding = judge(
        {
            "plain": listen(options, Room.add_echo),
            "recorded": listen(options, lambda room: room.add_reverberation(recorded.response)),
        }
    )
    finding.figures["recording"] = describe(recorded)
    return finding


def listen(options: Options, add: Callable[[Room], None]) -> Row:
    clips = options.clips("echo")
    with lived_in.call(options.skippy, options.load("speech")) as (stage, _):
        result = publishable(scenes.echo(stage, clips, add), "seconds", "stretches")
        end = stage.room.now()
        tape = [stage.room.heard(channel, end - LAST_REPLY_S, end) for channel in (SPEAKER, MOUTH)]
    return result | {"on_the_tape": describe(reverberation.estimate(*tape))}


def describe(echo: Echo) -> Row:
    return {
        "delay_ms": ms(echo.delay_s),
        "gain_db": round(echo.gain_db, 1),
        "explained": round(echo.explained, 3),
    }


def judge(rooms: dict[str, Row]) -> Finding:
    targets: dict[str, bool] = {}
    for room in ("plain", "recorded"):
        result = rooms.get(room, {})
        tape = result.get("on_the_tape")
        targets |= {
            f"every reply is whole ({room} echo)": all_of(result, "whole", "replies"),
            f"the room gave a steady echo ({room} echo)": (
                tape is not None
                and tape["gain_db"] > MIN_GAIN_DB
                and tape["explained"] >= MIN_EXPLAINED
            ),
        }
    return Finding(rooms, targets, sum(result["replies"] for result in rooms.values()))
