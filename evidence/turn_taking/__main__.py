"""Measure how Skippy takes turns, and exit 0 only if every target holds."""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial

from ear.assistant import MODEL_CHOICES
from ear.call import Options, add_options
from finding import Finding, publish
from gaps import verdicts as gaps
from turn_taking import echo, interruptions, long_speech, names, noise, television
from turn_taking.rambles import score

PARTS: dict[str, Callable[[Options], Finding]] = {
    "monologues": partial(long_speech.measure, "monologues"),
    "dictation": partial(long_speech.measure, "dictation"),
    "interruptions": interruptions.measure,
    "noise": noise.measure,
    "echo": echo.measure,
    "television": television.measure,
    "names": names.measure,
    "rambles": score.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence turn-taking", description=__doc__, allow_abbrev=False
    )
    parts = ["gaps", *PARTS]
    parser.add_argument("--only", choices=parts, action="append", help="may be given again")
    add_options(parser)
    parser.add_argument(
        "--hosted",
        action="store_true",
        help="for the rambles, use the model that the environment names, and pay",
    )
    args = parser.parse_args()
    options = Options(args.skippy.resolve(), args.data, args.count)
    # An OpenAI key would change the voice too.
    choices = {name for name in MODEL_CHOICES & os.environ.keys() if not name.startswith("OPENAI")}
    if args.hosted and not choices & {"ANTHROPIC_API_KEY", "SKIPPY_MODEL_URL"}:
        parser.error("--hosted needs ANTHROPIC_API_KEY or SKIPPY_MODEL_URL")

    def holds(part: str) -> bool:
        if part == "gaps":
            return gaps.publish(options)["turn-taking"]
        if part == "rambles" and args.hosted:
            model = {name: os.environ[name] for name in choices}
            return publish("turn-taking/rambles-hosted", partial(score.measure, options, model))
        return publish(f"turn-taking/{part}", partial(PARTS[part], options))

    verdicts = [holds(part) for part in args.only or parts]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
