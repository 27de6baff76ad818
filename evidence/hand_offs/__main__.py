"""Grade look-ups, hand-offs and MCP with scripted models and workers."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ear.assistant import SKIPPY
from finding import Finding, publish
from hand_offs import errands, island, look_up, planted, servers, workers


def main() -> None:
    parts: dict[str, Callable[[Path], Finding]] = {
        "conversation": errands.measure,
        "look-up": look_up.measure,
        "workers": workers.measure,
        "servers": servers.measure,
        "planted": partial(island.visit, planted.measure),
    }
    parser = argparse.ArgumentParser(
        prog="scripts/evidence hand-offs", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--skippy", type=Path, default=SKIPPY, help="the program to measure")
    parser.add_argument("--only", action="append", choices=parts, help="one part")
    args = parser.parse_args()
    held = [
        publish(f"hand-offs/{name}", partial(parts[name], args.skippy.resolve()))
        for name in args.only or parts
    ]
    sys.exit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
