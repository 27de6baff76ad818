"""Measure how well and how quickly Skippy recalls, and exit 0 only if every target holds."""

import sys
from pathlib import Path

from arguments import add_data, add_program, parser_for
from ear.assistant import household
from finding import Finding, note
from memory import locomo, quality, scale
from memory.verdict import judge
from receipts.run import Run


def main() -> None:
    parser = parser_for("memory", __doc__)
    add_program(parser)
    add_data(parser, "memory/locomo-dev.json, which cannot be shipped", required=True)
    args = parser.parse_args()
    run = Run(args.skippy, args.data)
    sys.exit(0 if run.publish("memory", lambda: measure(args.skippy, args.data), "memory") else 1)


def measure(skippy: Path, data: Path) -> Finding:
    conversations = locomo.load(data)
    with household() as env:
        found = quality.measure(skippy, env, conversations)
        note(found)
        figures = {"quality": found, "scale": scale.measure(skippy, env, conversations)}
    return judge(figures)


if __name__ == "__main__":
    main()
