"""Hold the family conversation on each door, and exit 0 only if every check holds."""

import sys
from functools import partial
from pathlib import Path

from arguments import parser_for
from conversation import options, ways
from conversation.score import hold, judge
from conversation.scripted import Scripted
from doors import real
from doors.fakes import FAKES
from finding import Finding
from receipts.run import Run


def main() -> None:
    parser = parser_for("conversation", __doc__)
    every = ["voice", *FAKES]
    parser.add_argument("--door", action="append", choices=every, help="only this one")
    parser.add_argument("--accounts", type=Path, help="a JSON file of real accounts to use")
    args = options.parse(parser)
    if args.accounts:
        accounts = real.accounts(args.accounts)
        offered = {door: partial(ways.on_account, account) for door, account in accounts.items()}
    else:
        offered = {door: partial(ways.on_fake, door) for door in FAKES}
    run, held = Run(args.skippy), []
    for door in args.door or (offered if args.accounts else every):
        if door == "voice":
            name, way = args.model, partial(ways.aloud)
        elif door in offered:
            is_real = args.accounts and real.is_elsewhere(accounts[door])
            name, way = f"{args.model}-{door}{'-real' if is_real else ''}", offered[door]
        else:
            parser.error(f"{args.accounts} has no account for {door}")
        held.append(
            run.publish(f"conversation/{name}", partial(measure, args.skippy, args.model, way))
        )
    sys.exit(0 if all(held) else 1)


def measure(skippy: Path, model: str, way: ways.Way) -> Finding:
    script = Scripted()
    with options.chosen(model, script) as env:
        return judge(hold(skippy, env, way, script.coming))


if __name__ == "__main__":
    main()
