"""Measure how soon Skippy answers, and exit 0 only if every target holds."""

import sys
from collections.abc import Callable
from functools import partial

from arguments import parser_for
from ear.call import Options, add_options
from finding import Finding
from gaps import verdicts as gaps
from receipts.run import Run
from voice_latency import actions, agreement, built_in, footprint

PARTS: dict[str, Callable[[Options], Finding]] = {
    "agreement": agreement.measure,
    "built-in": built_in.measure,
    "footprint": footprint.measure,
    "actions": actions.measure,
}


def main() -> None:
    parts = ["gaps", *PARTS]
    parser = parser_for("voice-latency", __doc__, parts)
    add_options(parser)
    args = parser.parse_args()
    options = Options(args.skippy, args.data, args.count)
    run = Run(args.skippy, args.data)
    verdicts = [
        gaps.publish(run, options)["voice-latency"]
        if part == "gaps"
        else run.publish(f"voice-latency/{part}", partial(PARTS[part], options), "speech")
        for part in args.only or parts
    ]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
