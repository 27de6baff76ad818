"""What an instrument found, and the file that keeps it."""

import json
import os
import platform
import re
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from ear.assistant import AssistantError

Figures = dict[str, Any]

RESULTS = Path(__file__).with_name("results")


@dataclass
class Finding:
    """`figures` are published, so they hold no paths and no words from the recordings."""

    figures: Figures
    targets: dict[str, bool]
    # How many clips, turns or checks were graded.
    cases: int = -1

    @property
    def holds(self) -> bool:
        return self.cases != 0 and bool(self.targets) and all(self.targets.values())


def note(progress: str | Figures) -> None:
    print(progress if isinstance(progress, str) else json.dumps(progress), file=sys.stderr)


def publishable(result: Figures, *columns: str) -> Figures:
    """Show a scene's rows and keep only these columns: even a clip's name gives its words."""
    rows = result.pop("rows")
    for row in rows:
        note(row)
    return result | {f"each_{column}": [row[column] for row in rows] for column in columns}


def publish(name: str, measure: Callable[[], Finding]) -> bool:
    """Measure, replace the last result of that name, and print the verdict."""
    finding = attempt(name, measure)
    print(json.dumps(finding.figures))
    return pronounce(name, finding)


def attempt(name: str, measure: Callable[[], Finding]) -> Finding:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    note(f"\n== {name}")
    try:
        return measure()
    except (AssistantError, OSError) as error:
        note(str(error))
        return Finding({}, {"the measurement ran to its end": False})


def pronounce(name: str, finding: Finding) -> bool:
    write(name, {"holds": finding.holds, "targets": finding.targets} | finding.figures)
    for target, met in finding.targets.items():
        print(f"{'holds' if met else 'FAILS'}  {name}: {target}", flush=True)
    return finding.holds


def write(name: str, result: Figures) -> None:
    about = {"date": date.today().isoformat(), "hardware": hardware()}
    file = RESULTS / f"{name}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(about | result, indent=2) + "\n")


def hardware() -> Figures:
    named = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "processor": named[1] if named else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memory_gib": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
        "system": platform.freedesktop_os_release()["PRETTY_NAME"],
    }
