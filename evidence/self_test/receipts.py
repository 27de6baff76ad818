"""Controls for the receipts themselves, on a small made-up tree."""

import io
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

from conversation.options import model_named
from finding import Finding
from receipts import fingerprints
from receipts.run import BUILT_FROM, RESULTS, Run
from receipts.standing import Status, standing

NAME, CASES = "trial/scripted", 3


class Tree:
    """A product, an instrument and their data, which have just passed."""

    def __init__(self, root: Path) -> None:
        self.root, self.data, self.receipt = root, root / "data", root / RESULTS / f"{NAME}.json"
        for file in ("crates/lib.rs", "evidence/trial.py", "data/clips/one", "docs/page", "skippy"):
            self.write(file, "as it was")
        self.publish(self.passing)

    def write(self, file: str, text: str) -> None:
        (self.root / file).parent.mkdir(parents=True, exist_ok=True)
        (self.root / file).write_text(text)

    def passing(self, cases: int = CASES) -> Finding:
        return Finding({"gap_ms": 900}, {"it is quick": True}, cases)

    def failing(self) -> Finding:
        return Finding({"gap_ms": 9000}, {"it is quick": False}, CASES)

    def publish(self, measure: Callable[[], Finding], is_built: bool = True) -> None:
        sources = fingerprints.in_one(fingerprints.each(self.root, fingerprints.PRODUCT))
        with patch.dict(os.environ, {BUILT_FROM: sources if is_built else "other sources"}):
            run = Run(self.root / "skippy", self.data, self.root)
            run.blank.instrument = fingerprints.each(self.root, ["evidence/trial.py"])
            run.publish(NAME, measure, "clips")

    def status(self, name: str = NAME) -> Status:
        return standing(self.root, self.data, name, CASES)[0]

    def die(self) -> None:
        def dying() -> Finding:
            raise KeyboardInterrupt

        with suppress(KeyboardInterrupt):
            self.publish(dying)

    def fail_and_edit(self) -> None:
        self.publish(self.failing)
        self.write("crates/lib.rs", "mended, perhaps")

    def fail_during_a_pass(self) -> None:
        def slow_pass() -> Finding:
            self.publish(self.failing)
            return self.passing()

        self.publish(slow_pass)

    def edit_receipt(self, edit: Callable[[str], str]) -> None:
        self.receipt.write_text(edit(self.receipt.read_text()))


# What happens after a pass, and the status that must follow.
SEQUELS: dict[str, tuple[Callable[[Tree], object], Status]] = {
    "a change to the manual": (lambda it: it.write("docs/page", "new"), Status.PASS),
    "a change to the product": (lambda it: it.write("crates/lib.rs", "new"), Status.STALE),
    "a new source file": (lambda it: it.write("audio/new.rs", ""), Status.STALE),
    "a change to the instrument": (lambda it: it.write("evidence/trial.py", "new"), Status.STALE),
    "a change to an input": (lambda it: it.write("data/clips/one", "new"), Status.STALE),
    "a pass by another program": (lambda it: it.publish(it.passing, False), Status.STALE),
    "a failure": (lambda it: it.publish(it.failing), Status.FAIL),
    "a failure and then a change": (Tree.fail_and_edit, Status.FAIL),
    "a failure that ends before an older pass": (Tree.fail_during_a_pass, Status.FAIL),
    "an empty sample": (lambda it: it.publish(lambda: it.passing(0)), Status.FAIL),
    "a small sample": (lambda it: it.publish(lambda: it.passing(CASES - 1)), Status.PARTIAL),
    "a run that dies": (Tree.die, Status.RUNNING),
    "a cut receipt": (lambda it: it.edit_receipt(lambda text: text[:-40]), Status.BROKEN),
    "a figure typed over": (
        lambda it: it.edit_receipt(lambda text: text.replace(": 900", ": 800")),
        Status.BROKEN,
    ),
}


def checks() -> dict[str, bool]:
    with (
        tempfile.TemporaryDirectory() as folder,
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        found = {
            "a fake's result never stands for a live one": keeps_apart(Tree(Path(folder, "0")))
        }
        for name, (sequel, status) in SEQUELS.items():
            tree = Tree(Path(folder, name))
            passed = tree.status() is Status.PASS
            sequel(tree)
            found[f"after a pass, {name} gives {status.value}"] = passed and tree.status() is status
    return found


def keeps_apart(tree: Tree) -> bool:
    untouched = tree.status("trial/hosted") is Status.NOT_RUN
    shutil.copy(tree.receipt, tree.receipt.with_name("hosted.json"))
    return (
        untouched
        and tree.status("trial/hosted") is Status.BROKEN
        and model_named({"SKIPPY_MODEL_URL": "http://127.0.0.1:8080/v1"}) != "hosted"
    )
