"""Hold the family conversation aloud, and exit 0 only if every check holds."""

import argparse
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from conversation.score import score
from ear.assistant import MODEL_CHOICES, SKIPPY
from finding import Finding, publish


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence conversation", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--skippy", type=Path, default=SKIPPY, help="the program to measure")
    parser.add_argument(
        "--hosted", action="store_true", help="use the model that the environment names, and pay"
    )
    args = parser.parse_args()
    model = {name: os.environ[name] for name in MODEL_CHOICES if args.hosted and name in os.environ}
    if args.hosted and not model.keys() & {"ANTHROPIC_API_KEY", "SKIPPY_MODEL_URL"}:
        parser.error("--hosted needs ANTHROPIC_API_KEY or SKIPPY_MODEL_URL")
    name = "conversation/hosted" if args.hosted else "conversation/built-in"
    sys.exit(0 if publish(name, lambda: measure(args.skippy.resolve(), model)) else 1)


def measure(skippy: Path, model: Mapping[str, str]) -> Finding:
    turns, checks = score(skippy, model)
    servings = [serving for turn in turns.values() for serving in turn.trace.get("servings", [])]
    figures = {
        "passed": sum(checks.values()),
        "checks": len(checks),
        "models": sorted({serving["model"] for serving in servings if serving["model"]}),
        "dollars": round(sum(serving["cost"] for serving in servings), 4),
        "turns": [turn.summary() for turn in turns.values()],
    }
    return Finding(figures, checks)


if __name__ == "__main__":
    main()
