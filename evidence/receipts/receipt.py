"""The file in which a run is recorded."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from receipts.fingerprints import Hashes


class BrokenReceiptError(Exception):
    """The file is not one that a run wrote under this name."""


@dataclass
class Receipt:
    name: str
    command: str
    started: str
    hardware: dict[str, Any]
    instrument: Hashes
    # By their names in the data folder.
    inputs: Hashes
    # The hash of what was run. The self-test runs no program.
    program: str | None
    # Empty unless the program is known to have been built from them.
    sources: Hashes
    verdict: Literal["RUNNING", "PASS", "FAIL"] = "RUNNING"
    cases: int = 0
    targets: dict[str, bool] = field(default_factory=dict)
    figures: dict[str, Any] = field(default_factory=dict)

    @property
    def missed(self) -> list[str]:
        return [target for target, met in self.targets.items() if not met]


def write(results: Path, receipt: Receipt) -> None:
    content = json.loads(json.dumps(vars(receipt)))
    file = results / f"{receipt.name}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(content | {"seal": seal(content)}, indent=2) + "\n")


def is_superseded(results: Path, receipt: Receipt) -> bool:
    """Whether another run of that name has begun since this one did."""
    try:
        return read(results, receipt.name).started != receipt.started
    except (FileNotFoundError, BrokenReceiptError):
        return False


def read(results: Path, name: str) -> Receipt:
    try:
        content = json.loads((results / f"{name}.json").read_bytes())
        sealed = content.pop("seal")
        receipt = Receipt(**content)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise BrokenReceiptError("it is cut short, or is no receipt") from error
    if sealed != seal(content):
        raise BrokenReceiptError("it was edited after the run")
    if receipt.name != name:
        raise BrokenReceiptError(f"it is the receipt of {receipt.name}")
    return receipt


def seal(content: dict[str, Any]) -> str:
    """Shows a figure that was typed over. It is no defence against a forger."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
