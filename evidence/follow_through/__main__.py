"""Grade follow-through, and exit 0 only if every target holds."""

import argparse
import sys
from functools import partial

from arguments import parser_for, positive
from conversation import options
from ear.sound import spread
from finding import Finding
from follow_through import gap, moments
from follow_through.month import replay
from receipts.run import Run


def main() -> None:
    names = ["month", "moments", "gap"]
    parser = parser_for("follow-through", __doc__, names)
    parser.add_argument("--tuning", action="store_true", help="the moments that are not held out")
    parser.add_argument("--count", type=positive, help="how many days, moments or questions")
    args = options.parse(parser)
    parts = {
        "month": ("month", partial(replay.measure, args.skippy, args.count or replay.DAYS)),
        "gap": ("gap", partial(gap.measure, args.skippy, args.count or gap.QUESTIONS)),
        "moments": (f"{'tuning' if args.tuning else 'moments'}-{args.model}", partial(pose, args)),
    }
    run, chosen = Run(args.skippy), (parts[name] for name in args.only or names)
    held = [run.publish(f"follow-through/{result}", measure) for result, measure in chosen]
    sys.exit(0 if all(held) else 1)


def pose(args: argparse.Namespace) -> Finding:
    every = moments.load(moments.TUNING if args.tuning else moments.HELD_OUT)
    with options.chosen(args.model, moments.scripted) as env:
        return moments.measure(
            args.skippy, env, spread(every, args.count or len(every)), args.tuning
        )


if __name__ == "__main__":
    main()
