"""The ear's `gaps` scene, played to Skippy and then to Pipecat, beside the ear's own floor."""

import sys
import time

from ear import recipe, scenes
from ear.call import BEEPER, PIPECAT, Options, call
from ear.model import FIRST_TOKEN_S
from ear.scenes import Row, ms, percentile
from ear.sound import Clip
from finding import Figures, note, publishable
from gaps import segments
from voice_latency import lived_in
from voice_latency.stages import own_timing

BEEPS = 5
SILENCE_MS = 500


def measure(options: Options) -> Figures:
    clips = options.clips("gaps")
    figures: Figures = {"clips": "recordings" if options.data else "recipe"}
    figures["floor"] = floor(options)
    figures["skippy"] = skippy(options, clips)
    note(f"Pipecat, {len(clips)} clips")
    with call([PIPECAT], clips) as (stage, _):
        figures["pipecat"] = publishable(scenes.gaps(stage, clips), "gap_ms")
    return figures


def skippy(options: Options, clips: list[Clip]) -> Row:
    note(f"Skippy, {len(clips)} clips")
    rows: list[Row] = []
    with lived_in.call(options.skippy, clips) as (stage, assistant):
        for clip in clips:
            before = len(assistant.events("timed"))
            row = scenes.gap(stage, clip)
            timed = assistant.events("timed")[before:]
            # With two figures for one clip, there is no telling which was meant.
            if row["gap_ms"] is not None and len(timed) == 1:
                row["segments"] = segments.split(row["gap_ms"], timed[0]["timing"])
            rows.append(row)
        timing = own_timing(assistant.events("timed"))
    split = segments.summarise([row["segments"] for row in rows if "segments" in row])
    figures = publishable(scenes.gap_figures(rows, clips), "gap_ms")
    return figures | {"segments": split, "own_timing": timing}


def floor(options: Options) -> Row:
    """The gap of an assistant that asks the model at the last word and takes no time itself."""
    clips = [recipe.pinned(options.skippy, text) for text in recipe.QUESTIONS[:BEEPS]]
    delays = []
    with call([sys.executable, BEEPER, str(SILENCE_MS), "--no-model"], clips) as (stage, _):
        for clip in clips:
            ended = stage.say(clip)[1]
            time.sleep(1.2)
            delays += [ms(onset - ended) - SILENCE_MS for onset, _ in stage.sounds(ended)[:1]]
    room, model = percentile(delays, 50), ms(FIRST_TOKEN_S)
    return {
        "total_ms": None if room is None else room + model,
        "model_ms": model,
        "room_ms": room,
        "each_room_ms": delays,
    }
