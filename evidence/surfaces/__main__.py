"""Install the .deb, use its app and its Hub, and exit 0 only if everything works."""

import sys
from functools import partial
from pathlib import Path

from arguments import parser_for
from receipts.run import Run
from surfaces.journey import measure


def main() -> None:
    parser = parser_for("surfaces", __doc__)
    parser.add_argument("--package", type=Path, required=True, help="the .deb (default: a new one)")
    parser.add_argument(
        "--pictures",
        type=Path,
        default=Path(__file__).parents[2] / "target/screens",
        help="where each screen is saved (default: target/screens)",
    )
    options = parser.parse_args()
    journey = partial(measure, options.package, options.pictures)
    sys.exit(0 if Run(options.package).publish("surfaces", journey) else 1)


if __name__ == "__main__":
    main()
