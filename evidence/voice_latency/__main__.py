"""Measure how soon Skippy answers, and exit 0 only if every target holds."""

import argparse
import sys
from collections.abc import Callable
from functools import partial

from ear.call import Options, add_options
from finding import Finding, publish
from voice_latency import actions, agreement, built_in, footprint, gaps

PARTS: dict[str, Callable[[Options], Finding]] = {
    "gaps": gaps.measure,
    "agreement": agreement.measure,
    "built-in": built_in.measure,
    "footprint": footprint.measure,
    "actions": actions.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence voice-latency", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--only", choices=PARTS, action="append", help="may be given again")
    add_options(parser)
    args = parser.parse_args()
    options = Options(args.skippy.resolve(), args.data, args.count)
    verdicts = [
        publish(f"voice-latency/{part}", partial(PARTS[part], options))
        for part in args.only or PARTS
    ]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
