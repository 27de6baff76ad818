"""Measure how soon Skippy answers, and exit 0 only if every target holds."""

import argparse
import sys
from collections.abc import Callable
from functools import partial

from ear.call import Options, add_options
from finding import Finding, publish
from gaps import verdicts as gaps
from voice_latency import actions, agreement, built_in, footprint

PARTS: dict[str, Callable[[Options], Finding]] = {
    "agreement": agreement.measure,
    "built-in": built_in.measure,
    "footprint": footprint.measure,
    "actions": actions.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence voice-latency", description=__doc__, allow_abbrev=False
    )
    parts = ["gaps", *PARTS]
    parser.add_argument("--only", choices=parts, action="append", help="may be given again")
    add_options(parser)
    args = parser.parse_args()
    options = Options(args.skippy.resolve(), args.data, args.count)
    verdicts = [
        gaps.publish(options)["voice-latency"]
        if part == "gaps"
        else publish(f"voice-latency/{part}", partial(PARTS[part], options))
        for part in args.only or parts
    ]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
