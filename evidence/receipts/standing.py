"""A part's status, derived from its receipt and from the tree as it is now."""

from enum import Enum
from pathlib import Path

from receipts import fingerprints
from receipts.receipt import BrokenReceiptError, Receipt, read
from receipts.run import RESULTS


class Status(Enum):
    PASS = "PASS"
    FAIL = "FAIL"
    STALE = "STALE"
    PARTIAL = "PARTIAL"
    RUNNING = "RUNNING"
    BROKEN = "BROKEN"
    NOT_RUN = "NOT RUN"


def standing(root: Path, data: Path | None, name: str, cases: int) -> tuple[Status, str]:
    """With the reason. `cases` is how many a whole run has. Without `data`, inputs go unchecked."""
    try:
        receipt = read(root / RESULTS, name)
    except FileNotFoundError:
        return Status.NOT_RUN, ""
    except BrokenReceiptError as error:
        return Status.BROKEN, str(error)
    if receipt.verdict == "RUNNING":
        return Status.RUNNING, f"or cut off, since {receipt.started[:16]}"
    outdated = why_stale(root, data, receipt)
    # A failure stands until a run passes: an edit alone must not clear it.
    if receipt.verdict == "FAIL":
        return Status.FAIL, "; ".join(receipt.missed) + (f" ({outdated})" if outdated else "")
    if outdated:
        return Status.STALE, outdated
    if receipt.cases < cases:
        return Status.PARTIAL, f"{receipt.cases} cases of {cases}"
    return Status.PASS, f"{receipt.cases} cases"


def why_stale(root: Path, data: Path | None, receipt: Receipt) -> str:
    if not receipt.instrument or (receipt.program and not receipt.sources):
        return "the program is not known to have been built from this tree"
    changed = fingerprints.changed(root, receipt.instrument | receipt.sources)
    changed += fingerprints.changed(data, receipt.inputs) if data else []
    return f"changed since: {', '.join(changed)}" if changed else ""
