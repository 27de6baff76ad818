"""Measure how well and how quickly Skippy recalls, and exit 0 only if every target holds."""

import argparse
import os
import sys
from pathlib import Path

from ear.assistant import SKIPPY, household
from finding import Figures, Finding, note, publish
from memory import locomo, quality, scale


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence memory", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--skippy", type=Path, default=SKIPPY, help="the program to measure")
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("SKIPPY_DATA") or None,
        help="a folder that holds memory/locomo-dev.json (default: SKIPPY_DATA)",
    )
    args = parser.parse_args()
    if not args.data:
        parser.error("LoCoMo cannot be shipped. Name a folder that holds it with --data.")
    sys.exit(0 if publish("memory", lambda: measure(args.skippy.resolve(), args.data)) else 1)


def measure(skippy: Path, data: Path) -> Finding:
    conversations = locomo.load(data)
    with household() as env:
        found = quality.measure(skippy, env, conversations)
        note(found)
        figures = {"quality": found, "scale": scale.measure(skippy, env, conversations)}
    return Finding(figures, judge(figures))


def judge(figures: Figures) -> dict[str, bool]:
    asked, start = figures["quality"]["all"], figures["scale"]["turn_start_median_ms"]
    return {
        "a supporting message is among the ten best for 75% of questions": (
            asked["found"] >= 0.75 * asked["questions"] > 0
        ),
        "recall takes under 100 ms at p95": figures["scale"]["recall_ms"]["p95"] < 100,
        "a turn starts within 20% of its time on an empty store": (
            start["full"] <= 1.2 * start["empty"]
        ),
    }


if __name__ == "__main__":
    main()
