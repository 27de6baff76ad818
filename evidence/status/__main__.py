"""Show where every part stands, and exit 0 only if all that are shown pass on this tree."""

import argparse
import os
import sys
from pathlib import Path

from ear.assistant import ROOT
from receipts.standing import Status, standing
from status import pages
from status.catalogue import LIVE, PARTS


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence status", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="an instrument, or one part")
    parser.add_argument("--live", action="store_true", help="the parts that need keys or accounts")
    parser.add_argument("--write", action="store_true", help="only write the figures in the manual")
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("SKIPPY_DATA") or None,
        help="the inputs to compare (default: SKIPPY_DATA)",
    )
    args = parser.parse_args()
    if args.write:
        for file, text in pages.render(ROOT).items():
            file.write_text(text)
        return
    parts = LIVE if args.live else PARTS
    for name in args.names:
        if not any(is_under(part, [name]) for part in parts):
            parser.error(f"there is no part called {name}")
    shown = [part for part in parts if not args.names or is_under(part, args.names)]
    found = {part: standing(ROOT, args.data, part, parts[part]) for part in shown}
    for part, (status, why) in found.items():
        print(f"{status.value:8} {part:34} {why}".rstrip())
    sys.exit(0 if all(status is Status.PASS for status, _ in found.values()) else 1)


def is_under(part: str, names: list[str]) -> bool:
    return part in names or part.split("/")[0] in names


if __name__ == "__main__":
    main()
