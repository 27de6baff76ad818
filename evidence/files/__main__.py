"""Hand Skippy every file of a folder, and exit 0 only if each is read, and comes back whole."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path

from ear.assistant import SKIPPY
from files import opening, reading
from finding import publish

PARTS = {"reading": reading.measure, "opening": opening.measure}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence files", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--only", choices=PARTS, action="append", help="may be given again")
    parser.add_argument("--skippy", type=Path, default=SKIPPY, help="the program to measure")
    data = os.environ.get("SKIPPY_DATA")
    parser.add_argument(
        "--data", type=Path, default=data, required=not data, help="a folder that holds `files`"
    )
    options = parser.parse_args()
    skippy, folder = options.skippy.resolve(), options.data.resolve() / "files"
    verdicts = [
        publish(f"files/{part}", partial(PARTS[part], skippy, folder))
        for part in options.only or PARTS
    ]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
