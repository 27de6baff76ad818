"""Carry a plan from Slack to voice, and from a phone to the app and back."""

import argparse
import sys
from pathlib import Path

from conversation import options
from cross_surface import phone_to_app, slack_to_voice
from cross_surface.scripted import answer
from finding import Finding, publish
from household import served


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence cross-surface", description=__doc__, allow_abbrev=False
    )
    args = options.parse(parser)
    held = publish(f"cross-surface/{args.model}", lambda: measure(args.skippy, args.model))
    sys.exit(0 if held else 1)


def measure(skippy: Path, model: str) -> Finding:
    with options.chosen(model, answer) as env:
        with served(skippy, env) as server:
            turns, checks = slack_to_voice.hold(server)
        with served(skippy, env) as server:
            more_turns, more_checks = phone_to_app.hold(server)
    return options.finding(turns | more_turns, checks | more_checks)


if __name__ == "__main__":
    main()
