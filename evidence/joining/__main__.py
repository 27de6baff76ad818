"""Measure a call from another device, and exit 0 only if every target holds."""

import argparse
import sys
from functools import partial

from ear.call import Options, add_options
from finding import publish
from joining import gaps, outages

PARTS = {"gaps": gaps.measure, "outages": outages.measure}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence joining", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--only", choices=PARTS, action="append", help="may be given again")
    add_options(parser)
    args = parser.parse_args()
    options = Options(args.skippy.resolve(), args.data, args.count)
    verdicts = [
        publish(f"joining/{part}", partial(PARTS[part], options)) for part in args.only or PARTS
    ]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
