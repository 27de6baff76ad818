"""A made-up name, heard by a household that has not been taught it and by one that has."""

import re

from ear import recipe
from ear.call import Options
from ear.sound import Clip, spread
from ear.stage import staged
from finding import Finding, note
from household import serving
from voice_latency import lived_in

NAME = "Forgefire"
VOICES = ["ljspeech", "kristin", "bryce"]
SENTENCES = [
    f"When is the {NAME} meeting?",
    f"{NAME} needs a new logo by Monday.",
    f"Tell me what you know about {NAME}.",
]


def measure(options: Options) -> Finding:
    pairs = [(voice, sentence) for voice in VOICES for sentence in SENTENCES]
    chosen = spread(pairs, options.count or len(pairs))
    clips = [recipe.pinned(options.skippy, sentence, voice) for voice, sentence in chosen]
    finding = judge(hear(options, clips, teach=False), hear(options, clips, teach=True))
    finding.figures["voices"] = [voice for voice, _ in chosen]
    return finding


def hear(options: Options, clips: list[Clip], teach: bool) -> list[str]:
    """What reached the model for each clip."""
    heard = []
    with lived_in.home(options.skippy) as env, staged(clips) as stage:
        stage.model.replies = ["I see."]
        if teach:
            with serving(options.skippy, env | stage.env) as server:
                server.post("/api/word-write", {"action": "add", "text": NAME, "shared": True})
        with lived_in.talking(options.skippy, env | stage.env):
            for clip in clips:
                found = stage.await_whole_answer(*stage.say(clip))
                heard.append(found[1].said_by("user")[-1] if found else "")
                note({"clip": clip.name, "taught": teach, "received": heard[-1]})
    return heard


def judge(untaught: list[str], taught: list[str]) -> Finding:
    def right(heard: list[str]) -> int:
        return sum(bool(re.search(rf"\b{NAME}\b", text, re.IGNORECASE)) for text in heard)

    return Finding(
        {
            "clips": len(taught),
            "untaught": {"right": right(untaught), "received": untaught},
            "taught": {"right": right(taught), "received": taught},
        },
        {f"once taught, {NAME} comes out right every time": 0 < right(taught) == len(taught)},
        len(taught),
    )
