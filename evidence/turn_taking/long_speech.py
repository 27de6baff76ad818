"""The ear's `monologues` or `dictation` scene, played to Skippy and then to Pipecat."""

from ear import scenes
from ear.call import PIPECAT, Options, call
from finding import Figures, Finding, note, publishable
from targets import all_of, beside_pipecat, ratio, word_errors
from voice_latency import lived_in

MAX_TALK_OVER_PERCENT = 5


def measure(scene: str, options: Options) -> Finding:
    clips = options.clips(scene)
    note(f"Skippy, {len(clips)} clips")
    with lived_in.call(options.skippy, clips) as (stage, _):
        skippy = publishable(scenes.monologues(stage, clips), "gap_ms", "talk_overs")
    note(f"Pipecat, {len(clips)} clips")
    with call([PIPECAT], clips) as (stage, _):
        pipecat = publishable(scenes.monologues(stage, clips), "gap_ms", "talk_overs")
    return judge({"skippy": skippy, "pipecat": pipecat})


def judge(figures: Figures) -> Finding:
    skippy = figures["skippy"]
    return Finding(
        {"median_ratio": ratio(figures, "median")} | figures,
        {
            "every clip is answered": all_of(skippy, "answered", "turns"),
            f"he talks over at most {MAX_TALK_OVER_PERCENT}% of pauses": (
                skippy["pauses"] > 0
                and skippy["talk_overs"] * 100 <= skippy["pauses"] * MAX_TALK_OVER_PERCENT
            ),
            **beside_pipecat(figures, "median", at_most=0.6),
            **word_errors(skippy, points=5),
        },
        skippy["turns"],
    )
