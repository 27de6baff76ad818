"""Each instrument's targets for the gaps. A run through either gives both verdicts."""

import json

from ear.call import Options
from finding import Figures, Finding, attempt, pronounce, write
from gaps.measurement import measure
from targets import beside_pipecat, ratio, word_errors


def voice_latency(figures: Figures) -> dict[str, bool]:
    skippy = figures["skippy"]
    return {
        "every clip is answered": skippy["answered"] == skippy["turns"],
        **beside_pipecat(figures, "median", at_most=0.5),
        **word_errors(skippy, points=3),
    }


def turn_taking(figures: Figures) -> dict[str, bool]:
    skippy = figures["skippy"]
    return {
        "every clip is answered": skippy["answered"] == skippy["turns"],
        "none is answered too soon": skippy["spoke_too_soon"] == 0,
        **beside_pipecat(figures, "median", at_most=0.3),
        **beside_pipecat(figures, "p90", at_most=0.45),
        **word_errors(skippy, points=2),
    }


def publish(options: Options) -> dict[str, bool]:
    """Whether the targets hold, by instrument."""
    found = attempt("gaps", lambda: Finding(measure(options), {}))
    ratios = {f"{of}_ratio": ratio(found.figures, of) for of in ("median", "p90") if found.holds}
    write("gaps", ratios | found.figures)
    print(json.dumps(ratios | found.figures))
    verdicts = {}
    for instrument, judge in {"voice-latency": voice_latency, "turn-taking": turn_taking}.items():
        targets = judge(found.figures) if found.holds else found.targets
        finding = Finding({"figures": "../gaps.json"}, targets)
        verdicts[instrument] = pronounce(f"{instrument}/gaps", finding)
    return verdicts
