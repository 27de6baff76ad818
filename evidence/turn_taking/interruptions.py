"""The ear's `interruptions` scene, without and with the loudspeaker in the microphone."""

from ear import scenes
from ear.call import Options
from ear.scenes import Row
from finding import Finding, publishable
from targets import all_of, at_most, under
from voice_latency import lived_in

MAX_MEDIAN_MS = 250
MAX_HISTORY_WORDS = 3


def measure(options: Options) -> Finding:
    clips, speech = options.clips("interruptions"), options.load("speech")

    def interrupt(echo: bool) -> Row:
        with lived_in.call(options.skippy, speech, echo) as (stage, _):
            return publishable(scenes.interruptions(stage, clips), "stop_ms", "history_error")

    finding = judge({"without_echo": interrupt(False), "with_echo": interrupt(True)})
    finding.figures["clips"] = "recordings" if options.data else "recipe"
    return finding


def judge(rooms: dict[str, Row]) -> Finding:
    targets: dict[str, bool] = {}
    for name in ("without_echo", "with_echo"):
        room, result = name.replace("_", " "), rooms.get(name, {})
        targets |= {
            f"every reply stops ({room})": all_of(result, "stopped", "tries"),
            f"the median is under {MAX_MEDIAN_MS} ms ({room})": (
                under(result.get("median_ms"), MAX_MEDIAN_MS)
            ),
            f"history is within {MAX_HISTORY_WORDS} words of what was heard ({room})": (
                at_most(result.get("history_error_words"), MAX_HISTORY_WORDS)
            ),
        }
    return Finding(rooms, targets, sum(result["tries"] for result in rooms.values()))
