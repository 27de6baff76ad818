"""The options and the result that the instruments which hold a conversation share."""

import argparse
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from addresses import is_loopback
from arguments import add_program
from conversation.speaker import Turn
from conversation.wording import count
from doors.model import Puppet, Rule
from ear.assistant import MODEL_CHOICES
from finding import Finding


def parse(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Adds `skippy`, and `model`, which is built-in, hosted, local or scripted."""
    add_program(parser)
    choice = parser.add_mutually_exclusive_group()
    for name, meaning in (
        ("hosted", "use the model that the environment names, and pay"),
        ("scripted", "use a script that answers only from what it is sent"),
    ):
        choice.add_argument(
            f"--{name}", dest="model", action="store_const", const=name, help=meaning
        )
    parser.set_defaults(model="built-in")
    args = parser.parse_args()
    if args.model == "hosted" and not os.environ.keys() & {"ANTHROPIC_API_KEY", "SKIPPY_MODEL_URL"}:
        parser.error("--hosted needs ANTHROPIC_API_KEY or SKIPPY_MODEL_URL")
    if args.model == "hosted":
        args.model = model_named(os.environ)
    return args


def model_named(env: Mapping[str, str]) -> str:
    """A server on this machine may be a fake, so its result is never filed as a hosted model's."""
    url = env.get("SKIPPY_MODEL_URL") or env.get("ANTHROPIC_BASE_URL") or ""
    return "local" if is_loopback(url) else "hosted"


@contextmanager
def chosen(model: str, script: Rule) -> Iterator[dict[str, str]]:
    """The variables that choose it."""
    if model == "scripted":
        with Puppet(script) as puppet:
            yield puppet.env
    else:
        names = MODEL_CHOICES & os.environ.keys() if model != "built-in" else set()
        yield {name: os.environ[name] for name in names}


def finding(turns: dict[str, Turn], checks: dict[str, bool]) -> Finding:
    servings = [serving for turn in turns.values() for serving in turn.trace.get("servings", [])]
    figures = {
        "passed": sum(checks.values()),
        "checks": len(checks),
        "models": sorted({serving["model"] for serving in servings if serving["model"]}),
        "dollars": round(sum(serving["cost"] for serving in servings), 4),
        **count([turn.reply for turn in turns.values()]),
        "turns": [turn.summary() for turn in turns.values()],
    }
    return Finding(figures, checks, len(turns))
