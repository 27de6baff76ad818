"""Install the .deb, use its app and its Hub, and exit 0 only if everything works."""

import argparse
import sys
from pathlib import Path

from finding import publish
from surfaces.journey import measure


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence surfaces", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--package", type=Path, required=True, help="the .deb (default: a new one)")
    parser.add_argument(
        "--pictures",
        type=Path,
        default=Path(__file__).parents[2] / "target/screens",
        help="where each screen is saved (default: target/screens)",
    )
    options = parser.parse_args()
    sys.exit(0 if publish("surfaces", lambda: measure(options.package, options.pictures)) else 1)


if __name__ == "__main__":
    main()
