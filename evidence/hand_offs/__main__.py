"""Grade look-ups, hand-offs and MCP with scripted models and workers."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from arguments import add_program, parser_for
from finding import Finding
from hand_offs import errands, island, look_up, planted, servers, workers
from receipts.run import Run


def main() -> None:
    parts: dict[str, Callable[[Path], Finding]] = {
        "conversation": errands.measure,
        "look-up": look_up.measure,
        "workers": workers.measure,
        "servers": servers.measure,
        "planted": partial(island.visit, planted.measure),
    }
    parser = parser_for("hand-offs", __doc__, parts)
    add_program(parser)
    args = parser.parse_args()
    run = Run(args.skippy)
    held = [
        run.publish(f"hand-offs/{name}", partial(parts[name], args.skippy))
        for name in args.only or parts
    ]
    sys.exit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
