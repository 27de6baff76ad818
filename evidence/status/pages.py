"""The manual's figures, filled in from receipts."""

import re
from contextlib import suppress
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from receipts.receipt import Receipt, read
from receipts.run import RESULTS
from status.catalogue import LIVE, PARTS

HEADLINES = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- /figures -->)", re.DOTALL)


def render(root: Path) -> dict[Path, str]:
    """What each page should hold. A broken receipt is an error, and nothing is published."""
    receipts: dict[str, Receipt] = {}
    for name in PARTS | LIVE:
        with suppress(FileNotFoundError):
            receipts[name] = read(root / RESULTS, name)
    measured = [each for each in receipts.values() if each.program and each.verdict != "RUNNING"]
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        finalize=written,
    )
    templates.filters["percent"] = lambda share: "none" if share is None else f"{share:.1%}"
    templates.globals |= {
        "receipts": receipts,
        "whole": PARTS | LIVE,
        "live": LIVE,
        "latest": max(measured, key=lambda each: (bool(each.sources), each.started)),
    }
    readme, headlines = root / "README.md", templates.get_template("headlines.jinja").render()
    return {
        root / "docs/figures.md": templates.get_template("figures.jinja").render(),
        readme: HEADLINES.sub(lambda _: headlines, readme.read_text()),
    }


def written(value: object) -> object:
    if value is None:
        return "none"
    return f"{round(value, 3):,}" if isinstance(value, int | float) else value
