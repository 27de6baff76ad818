"""What the instruments' command lines have in common."""

import os
from argparse import ArgumentParser
from collections.abc import Collection
from pathlib import Path

from ear.assistant import SKIPPY


def parser_for(instrument: str, purpose: str | None, parts: Collection[str] = ()) -> ArgumentParser:
    parser = ArgumentParser(f"scripts/evidence {instrument}", None, purpose, allow_abbrev=False)
    if parts:
        parser.add_argument("--only", choices=parts, action="append", help="may be given again")
    return parser


def add_program(parser: ArgumentParser) -> None:
    parser.add_argument("--skippy", type=resolved, default=SKIPPY, help="the program to measure")


def add_data(parser: ArgumentParser, holding: str, required: bool = False) -> None:
    named = os.environ.get("SKIPPY_DATA") or None
    parser.add_argument(
        "--data",
        type=resolved,
        default=named,
        required=required and not named,
        help=f"a folder that holds {holding} (default: SKIPPY_DATA)",
    )


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def resolved(path: str) -> Path:
    return Path(path).resolve()
