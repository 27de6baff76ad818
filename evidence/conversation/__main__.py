"""Hold the family conversation on each door, and exit 0 only if every check holds."""

import argparse
import sys
from functools import partial
from pathlib import Path

from conversation import options, ways
from conversation.score import score
from conversation.scripted import Scripted
from doors import real
from doors.fakes import FAKES
from finding import Finding, publish


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence conversation", description=__doc__, allow_abbrev=False
    )
    every = ["voice", *FAKES]
    parser.add_argument("--door", action="append", choices=every, help="only this one")
    parser.add_argument("--accounts", type=Path, help="a JSON file of real accounts to use")
    args = options.parse(parser)
    if args.accounts:
        accounts = real.accounts(args.accounts)
        offered = {door: partial(ways.on_account, account) for door, account in accounts.items()}
    else:
        offered = {door: partial(ways.on_fake, door) for door in FAKES}
    held = []
    for door in args.door or (offered if args.accounts else every):
        if door == "voice":
            name, way = args.model, partial(ways.aloud)
        elif door in offered:
            name, way = f"{args.model}-{door}{'-real' if args.accounts else ''}", offered[door]
        else:
            parser.error(f"{args.accounts} has no account for {door}")
        held.append(publish(f"conversation/{name}", partial(measure, args.skippy, args.model, way)))
    sys.exit(0 if all(held) else 1)


def measure(skippy: Path, model: str, way: ways.Way) -> Finding:
    script = Scripted()
    with options.chosen(model, script) as env:
        return options.finding(*score(skippy, env, way, script.coming))


if __name__ == "__main__":
    main()
