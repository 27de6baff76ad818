"""Measure a call from another device, and exit 0 only if every target holds."""

import sys
from functools import partial

from arguments import parser_for
from ear.call import Options, add_options
from joining import gaps, outages
from receipts.run import Run

PARTS = {"gaps": gaps.measure, "outages": outages.measure}


def main() -> None:
    parser = parser_for("joining", __doc__, PARTS)
    add_options(parser)
    args = parser.parse_args()
    options = Options(args.skippy, args.data, args.count)
    run = Run(args.skippy, args.data)
    verdicts = [
        run.publish(f"joining/{part}", partial(PARTS[part], options), "speech")
        for part in args.only or PARTS
    ]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
