"""The ear's `interruptions` scene, without and with the loudspeaker in the microphone."""

from ear import scenes
from ear.call import Options
from ear.scenes import Row
from finding import Finding, publishable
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
    for name, result in rooms.items():
        room = name.replace("_", " ")
        median, history = result["median_ms"], result["history_error_words"]
        targets |= {
            f"every reply stops ({room})": 0 < result["stopped"] == result["tries"],
            f"the median is under {MAX_MEDIAN_MS} ms ({room})": (
                median is not None and median < MAX_MEDIAN_MS
            ),
            f"history is within {MAX_HISTORY_WORDS} words of what was heard ({room})": (
                history is not None and history <= MAX_HISTORY_WORDS
            ),
        }
    return Finding(rooms, targets)
