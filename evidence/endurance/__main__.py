"""Measure whether Skippy lasts: through faults, a long call, a crowd and years of data."""

import sys
from functools import partial

from arguments import add_program, parser_for, positive
from endurance import crowd, hour
from endurance.growth import part as growth
from endurance.soak import part as soak
from receipts.run import Run

PARTS = {
    "soak": soak.measure,
    "crowd": crowd.measure,
    "growth": growth.measure,
    "hour": hour.measure,
}


def main() -> None:
    parser = parser_for("endurance", __doc__, PARTS)
    add_program(parser)
    parser.add_argument(
        "--count", type=positive, help="turns of the soak, minutes of the call, or rounds"
    )
    args = parser.parse_args()
    run = Run(args.skippy)
    held = [
        run.publish(f"endurance/{name}", partial(PARTS[name], args.skippy, args.count))
        for name in args.only or PARTS
    ]
    sys.exit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
