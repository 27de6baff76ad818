"""The ear's `noise` scene."""

from ear import scenes
from ear.call import Options
from ear.scenes import Row
from finding import Finding, publishable
from voice_latency import lived_in


def measure(options: Options) -> Finding:
    clips = options.clips("noise")
    with lived_in.call(options.skippy, options.load("speech")) as (stage, _):
        return judge(publishable(scenes.noise(stage, clips), "answered"))


def judge(result: Row) -> Finding:
    return Finding(
        result,
        {
            "no noise is answered": result["noises"] > 0 and result["false_answers"] == 0,
            "he still answers a request": result["still_listening"],
        },
        result["noises"],
    )
