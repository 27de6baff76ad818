"""Match five asks to the models that served them, and exit 0 only if all match."""

import sys

from arguments import add_program, parser_for
from receipts.run import Run
from tiers import asks


def main() -> None:
    parser = parser_for("tiers", __doc__)
    add_program(parser)
    skippy = parser.parse_args().skippy
    sys.exit(0 if Run(skippy).publish("tiers", lambda: asks.measure(skippy)) else 1)


if __name__ == "__main__":
    main()
