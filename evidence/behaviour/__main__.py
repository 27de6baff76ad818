"""Score how Skippy behaves with a model, and exit 0 only if every target holds."""

import os
import sys
from argparse import Namespace
from functools import partial

from addresses import is_loopback
from arguments import add_data, parser_for, positive
from behaviour.cases import pools, posing, score
from behaviour.cases.case import CATEGORIES
from behaviour.journeys import travelling
from behaviour.journeys import verdict as journeys_verdict
from behaviour.judged import holding
from behaviour.judged import verdict as judged_verdict
from behaviour.judged.critic import Critic
from conversation import options
from doors.model import Prompt
from ear.assistant import AssistantError
from finding import Finding
from receipts.run import Run

PARTS = "cases", "journeys", "judged"
NO_JUDGE = "no judge is named by SKIPPY_JUDGE_URL and SKIPPY_JUDGE_MODEL"
ROUNDS, COUNT = 5, 3


def main() -> None:
    args = parse()
    run, critic, held = Run(args.skippy, args.data), Critic.named_in(os.environ), []
    parts = args.only or (["cases"] if args.tuning else PARTS)
    if "cases" in parts:
        # A smaller run must not stand for the whole one.
        is_whole = not (args.category or args.rounds or args.count)
        name = "tuning" if args.tuning else "cases" if is_whole else "trial"
        held.append(run.publish(f"behaviour/{name}-{args.model}", partial(cases, args), "text"))
    if "journeys" in parts:
        model = "scripted" if args.model == "built-in" and not args.built_in else args.model
        held.append(run.publish(f"behaviour/journeys-{model}", partial(journeys, args, model)))
    if "judged" in parts and (critic or args.only):
        # A judge on this machine may be a fake.
        where = "-local-judge" if critic and is_loopback(critic.url) else ""
        name = f"behaviour/judged-{args.model}{where}"
        held.append(run.publish(name, partial(judged, args, critic)))
    elif "judged" in parts:
        print(f"left out  behaviour/judged-{args.model}: {NO_JUDGE}")
    sys.exit(0 if all(held) else 1)


def parse() -> Namespace:
    parser = parser_for("behaviour", __doc__, PARTS)
    add_data(parser, "text/")
    parser.add_argument("--built-in", action="store_true", help="for the journeys too")
    parser.add_argument("--tuning", action="store_true", help="pose and show the tuning cases")
    parser.add_argument("--rounds", type=positive, help=f"{ROUNDS}, or 1 with --tuning")
    parser.add_argument("--count", type=positive, help=f"{COUNT} a category, or all with --tuning")
    parser.add_argument("--category", action="append", choices=CATEGORIES, help="only this one")
    args = options.parse(parser)
    if args.built_in and args.model != "built-in":
        parser.error("--built-in names a second model")
    return args


def shrug(_: Prompt) -> str:
    """What `--scripted` says outside the journeys, which shows the floor of each score."""
    return "I do not know."


def cases(args: Namespace) -> Finding:
    rounds, count = (1, None) if args.tuning else (ROUNDS, COUNT)
    pool, categories = pools.pool(args.data, args.tuning), args.category or CATEGORIES
    drawn = pools.draw(pool, categories, args.rounds or rounds, args.count or count)
    with options.chosen(args.model, shrug) as model:
        return score.judge(posing.observe(args.skippy, model, drawn, shows=args.tuning))


def journeys(args: Namespace, model: str) -> Finding:
    return journeys_verdict.judge(travelling.observe(args.skippy, model))


def judged(args: Namespace, critic: Critic | None) -> Finding:
    if not critic:
        raise AssistantError(f"The conversations cannot be judged: {NO_JUDGE}.")
    with options.chosen(args.model, shrug) as model:
        return judged_verdict.judge(holding.observe(args.skippy, model, critic))


if __name__ == "__main__":
    main()
