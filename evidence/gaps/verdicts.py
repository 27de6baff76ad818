"""Each instrument's targets for the gaps. A run through either gives both verdicts."""

from ear.call import Options
from finding import Figures, Finding
from gaps.measurement import measure
from receipts.run import Run
from targets import all_of, beside_pipecat, ratio, word_errors


def voice_latency(figures: Figures) -> Finding:
    skippy = figures["skippy"]
    targets = {
        "every clip is answered": all_of(skippy, "answered", "turns"),
        **beside_pipecat(figures, "median", at_most=0.5),
        **word_errors(skippy, points=3),
    }
    return finding(figures, targets)


def turn_taking(figures: Figures) -> Finding:
    skippy = figures["skippy"]
    targets = {
        "every clip is answered": all_of(skippy, "answered", "turns"),
        "none is answered too soon": skippy["spoke_too_soon"] == 0,
        **beside_pipecat(figures, "median", at_most=0.3),
        **beside_pipecat(figures, "p90", at_most=0.45),
        **word_errors(skippy, points=2),
    }
    return finding(figures, targets)


def publish(run: Run, options: Options) -> dict[str, bool]:
    """Whether the targets hold, by instrument."""
    judges = {"voice-latency": voice_latency, "turn-taking": turn_taking}

    def judged() -> list[Finding]:
        figures = measure(options)
        return [judge(figures) for judge in judges.values()]

    held = run.publish_together([f"{name}/gaps" for name in judges], judged, "speech")
    return dict(zip(judges, held, strict=True))


def finding(figures: Figures, targets: dict[str, bool]) -> Finding:
    ratios = {f"{of}_ratio": ratio(figures, of) for of in ("median", "p90")}
    return Finding(ratios | figures, targets, figures["skippy"]["turns"])
