"""Measure what a door adds to a turn, and what the doors hold in memory."""

import sys
from functools import partial

from arguments import add_program, parser_for, positive
from doors import idle, overhead
from receipts.run import Run


def main() -> None:
    parser = parser_for("doors", __doc__, ["overhead", "idle"])
    add_program(parser)
    parser.add_argument("--count", type=positive, default=20, help="turns on each door")
    args = parser.parse_args()
    skippy, run = args.skippy, Run(args.skippy)
    parts = {
        "overhead": partial(overhead.measure, skippy, args.count),
        "idle": partial(idle.measure, skippy),
    }
    held = [run.publish(f"doors/{name}", parts[name]) for name in args.only or parts]
    sys.exit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
