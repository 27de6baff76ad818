"""Score how Skippy behaves with a model, and exit 0 only if every target holds."""

import sys
from argparse import Namespace
from functools import partial

from arguments import add_data, parser_for
from behaviour.cases import pools, posing, score
from behaviour.cases.case import CATEGORIES
from conversation import options
from finding import Finding
from receipts.run import Run


def main() -> None:
    parser = parser_for("behaviour", __doc__, ["cases"])
    add_data(parser, "text/")
    parser.add_argument(
        "--tuning", action="store_true", help="pose the tuning cases, and show each"
    )
    parser.add_argument("--rounds", type=int, help="5, or 1 with --tuning")
    parser.add_argument("--count", type=int, help="cases a category: 3, or all with --tuning")
    parser.add_argument("--category", action="append", choices=CATEGORIES, help="only this one")
    args = options.parse(parser)
    name = f"behaviour/{'tuning' if args.tuning else 'cases'}-{args.model}"
    sys.exit(0 if Run(args.skippy, args.data).publish(name, partial(cases, args), "text") else 1)


def cases(args: Namespace) -> Finding:
    rounds, count = (1, None) if args.tuning else (5, 3)
    pool = pools.pool(args.data, args.tuning)
    drawn = pools.draw(
        pool, args.category or CATEGORIES, args.rounds or rounds, args.count or count
    )
    with options.chosen(args.model, lambda _: "I do not know.") as model:
        return score.judge(posing.observe(args.skippy, model, drawn, shows=args.tuning))


if __name__ == "__main__":
    main()
