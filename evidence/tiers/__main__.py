"""Match five asks to the models that served them, and exit 0 only if all match."""

import argparse
import sys
from pathlib import Path

from ear.assistant import SKIPPY
from finding import publish
from tiers import asks


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence tiers", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--skippy", type=Path, default=SKIPPY, help="the program to measure")
    skippy = parser.parse_args().skippy.resolve()
    sys.exit(0 if publish("tiers", lambda: asks.measure(skippy)) else 1)


if __name__ == "__main__":
    main()
