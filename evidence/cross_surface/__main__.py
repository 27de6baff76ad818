"""Carry a plan from Slack to voice, and from a phone to the app and back."""

import sys
from pathlib import Path

from arguments import parser_for
from conversation import options
from cross_surface import phone_to_app, slack_to_voice
from cross_surface.scripted import answer
from cross_surface.verdict import judge
from finding import Finding
from household import served
from receipts.run import Run


def main() -> None:
    parser = parser_for("cross-surface", __doc__)
    args = options.parse(parser)
    name = f"cross-surface/{args.model}"
    held = Run(args.skippy).publish(name, lambda: measure(args.skippy, args.model))
    sys.exit(0 if held else 1)


def measure(skippy: Path, model: str) -> Finding:
    with options.chosen(model, answer) as env:
        with served(skippy, env) as server:
            lunch = slack_to_voice.hold(server)
        with served(skippy, env) as server:
            errand = phone_to_app.hold(server)
    return judge(lunch, errand)


if __name__ == "__main__":
    main()
