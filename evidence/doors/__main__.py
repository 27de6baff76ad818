"""Measure what a door adds to a turn, and what the doors hold in memory."""

import argparse
import sys
from functools import partial
from pathlib import Path

from doors import idle, overhead
from ear.assistant import SKIPPY
from finding import publish


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence doors", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--skippy", type=Path, default=SKIPPY, help="the program to measure")
    parser.add_argument("--only", action="append", choices=["overhead", "idle"], help="one part")
    parser.add_argument("--count", type=int, default=20, help="turns on each door")
    args = parser.parse_args()
    skippy = args.skippy.resolve()
    parts = {
        "overhead": partial(overhead.measure, skippy, args.count),
        "idle": partial(idle.measure, skippy),
    }
    held = [publish(f"doors/{name}", parts[name]) for name in args.only or parts]
    sys.exit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
