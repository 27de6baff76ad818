"""Grades every control's inputs from files whose names and order tell nothing of the answers."""

import importlib
import io
import json
import pkgutil
import random
import tempfile
from collections.abc import Sequence
from contextlib import redirect_stderr
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from finding import Finding
from self_test import controls
from self_test.control import Control
from self_test.storing import as_json

GOOD, EMPTY = "the good input", "the empty input"
# By the input's name. A grader that raises has given no verdict.
Verdicts = dict[str, Finding | Exception]


@dataclass(frozen=True)
class Outcome:
    control: Control
    inputs: int
    faults: list[str]


def declared() -> list[Control]:
    names = [f"{controls.__name__}.{it.name}" for it in pkgutil.iter_modules(controls.__path__)]
    return [control for name in names for control in importlib.import_module(name).CONTROLS]


def examine(every: Sequence[Control], seed: int) -> list[Outcome]:
    dice = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        key: list[dict[str, Path]] = [{} for _ in every]
        graders = {}
        for control, files in zip(every, key, strict=True):
            for name, text in inputs(control).items():
                file = files[name] = Path(folder, f"{dice.getrandbits(64):016x}.json")
                file.write_text(text)
                graders[file] = control
        # The names are random, and so their order is.
        verdicts = {file: grade(graders[file], file) for file in sorted(graders)}
    return [
        Outcome(control, len(files), faults(control, {it: verdicts[files[it]] for it in files}))
        for control, files in zip(every, key, strict=True)
    ]


def inputs(control: Control) -> dict[str, str]:
    good = control.good()
    texts = {GOOD: as_json(good), EMPTY: as_json(control.empty())}
    for name, fault in control.breaks.items():
        fault.spoil(broken := deepcopy(good))
        texts[name] = as_json(broken)
    return texts


def grade(control: Control, file: Path) -> Finding | Exception:
    try:
        # Graders note their rows and breaches, which here would look like real ones.
        with redirect_stderr(io.StringIO()):
            return control.grade(json.loads(file.read_text()))
    except Exception as error:
        return error


def faults(control: Control, verdicts: Verdicts) -> list[str]:
    found = {name: it for name, it in verdicts.items() if isinstance(it, Finding)}
    if raised := [f"{name} raises {it!r}" for name, it in verdicts.items() if name not in found]:
        return raised
    failed = {name: [it for it, met in found[name].targets.items() if not met] for name in found}
    good, wrong = found[GOOD], []
    if not good.holds:
        wrong.append(f"{GOOD} does not hold, with {good.cases} cases: {failed[GOOD]}")
    if found[EMPTY].holds:
        wrong.append(f"{EMPTY} holds")
    for name, fault in control.breaks.items():
        if not any(fault.fails in target for target in failed[name]):
            wrong.append(f"'{name}' does not fail '{fault.fails}'")
    broken = {target for name in control.breaks for target in failed[name]}
    return wrong + [f"no break fails '{it}'" for it in good.targets if it not in broken]
