"""Give every grader good, empty and broken inputs, and exit 0 only if it tells them apart."""

import secrets
import sys

from arguments import parser_for
from receipts.run import Run
from self_test.verdict import measure


def main() -> None:
    parser = parser_for("self-test", __doc__)
    parser.add_argument(
        "--seed", type=int, default=secrets.randbits(32), help="repeat a run's names and order"
    )
    seed = parser.parse_args().seed
    sys.exit(0 if Run(None).publish("self-test", lambda: measure(seed)) else 1)


if __name__ == "__main__":
    main()
