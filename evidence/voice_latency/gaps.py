"""The ear's `gaps` scene, played to Skippy and then to Pipecat."""

from pathlib import Path

from ear import scenes
from ear.call import Options, call
from ear.scenes import Row
from finding import Finding, note
from voice_latency import lived_in
from voice_latency.stages import own_timing

PIPECAT = Path(__file__).resolve().parents[1] / "ear/peers/pipecat"
MAX_RATIO = 0.5
MAX_EXTRA_ERRORS = 0.03


def measure(options: Options) -> Finding:
    clips = options.clips("gaps")
    note(f"Skippy, {len(clips)} clips")
    with lived_in.call(options.skippy, clips) as (stage, assistant):
        skippy = publishable(scenes.gaps(stage, clips))
        skippy["own_timing"] = own_timing(assistant.events("timed"))
    note(f"Pipecat, {len(clips)} clips")
    with call([PIPECAT], clips) as (stage, _):
        pipecat = publishable(scenes.gaps(stage, clips))

    finding = judge(skippy, pipecat)
    finding.figures["clips"] = "recordings" if options.data else "recipe"
    return finding


def publishable(result: Row) -> Row:
    """Show the rows and keep only their gaps: even a clip's name gives its words."""
    rows = result.pop("rows")
    for row in rows:
        note(row)
    return result | {"gaps_ms": [row["gap_ms"] for row in rows]}


def judge(skippy: Row, pipecat: Row) -> Finding:
    ours, theirs = skippy["median_ms"], pipecat["median_ms"]
    ratio = ours / theirs if ours and theirs else None
    errors, unhurried = skippy["word_error_rate"], skippy["unhurried_word_error_rate"]
    return Finding(
        {"ratio": ratio and round(ratio, 3), "skippy": skippy, "pipecat": pipecat},
        {
            "every clip is answered": skippy["answered"] == skippy["turns"],
            f"the median gap is at most {MAX_RATIO} of Pipecat's": (
                ratio is not None and ratio <= MAX_RATIO
            ),
            f"word errors are at most {MAX_EXTRA_ERRORS * 100:g} points above unhurried": (
                errors is not None and round(errors - unhurried, 3) <= MAX_EXTRA_ERRORS
            ),
        },
    )
