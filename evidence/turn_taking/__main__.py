"""Measure how Skippy takes turns, and exit 0 only if every target holds."""

import os
import sys
from collections.abc import Callable
from functools import partial

from arguments import parser_for
from conversation.options import model_named
from ear.assistant import MODEL_CHOICES
from ear.call import Options, add_options
from finding import Finding
from gaps import verdicts as gaps
from receipts.run import Run
from turn_taking import echo, interruptions, long_speech, names, noise, television
from turn_taking.rambles import score

RECORDINGS = ["dictation", "echo", "monologues", "noise", "speech"]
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
    parts = ["gaps", *PARTS]
    parser = parser_for("turn-taking", __doc__, parts)
    add_options(parser)
    parser.add_argument(
        "--hosted",
        action="store_true",
        help="for the rambles, use the model that the environment names, and pay",
    )
    args = parser.parse_args()
    options = Options(args.skippy, args.data, args.count)
    # An OpenAI key would change the voice too.
    choices = {name for name in MODEL_CHOICES & os.environ.keys() if not name.startswith("OPENAI")}
    if args.hosted and not choices & {"ANTHROPIC_API_KEY", "SKIPPY_MODEL_URL"}:
        parser.error("--hosted needs ANTHROPIC_API_KEY or SKIPPY_MODEL_URL")

    run = Run(args.skippy, args.data)

    def holds(part: str) -> bool:
        if part == "gaps":
            return gaps.publish(run, options)["turn-taking"]
        if part == "rambles" and args.hosted:
            model = {name: os.environ[name] for name in choices}
            name = f"turn-taking/rambles-{model_named(model)}"
            return run.publish(name, partial(score.measure, options, model))
        return run.publish(f"turn-taking/{part}", partial(PARTS[part], options), *RECORDINGS)

    verdicts = [holds(part) for part in args.only or parts]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
