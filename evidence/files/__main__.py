"""Hand Skippy every file of a folder, and exit 0 only if each is read, and comes back whole."""

import sys
from functools import partial

from arguments import add_data, add_program, parser_for
from files import opening, reading
from receipts.run import Run

PARTS = {"reading": reading.measure, "opening": opening.measure}


def main() -> None:
    parser = parser_for("files", __doc__, PARTS)
    add_program(parser)
    add_data(parser, "`files`", required=True)
    args = parser.parse_args()
    run, folder = Run(args.skippy, args.data), args.data / "files"
    verdicts = [
        run.publish(f"files/{part}", partial(PARTS[part], args.skippy, folder), "files")
        for part in args.only or PARTS
    ]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
