"""What a part found, and the file that keeps it."""

import json
import os
import platform
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ear.assistant import Event
from ear.scenes import Row, percentile

RESULTS = Path(__file__).resolve().parents[1] / "results/voice-latency"


@dataclass
class Finding:
    """`figures` are published, so they hold no paths and no words from the recordings."""

    figures: Row
    targets: dict[str, bool]

    @property
    def holds(self) -> bool:
        return all(self.targets.values())


def note(progress: str | Row) -> None:
    print(progress if isinstance(progress, str) else json.dumps(progress), file=sys.stderr)


def own_timing(timed: list[Event]) -> Row:
    """Skippy's own account of his turns: the median of the whole, and of each stage."""
    stages: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for event in timed:
        for stage in event["timing"]["stages"]:
            stages[stage["name"]].append((stage["startMs"], stage["endMs"]))
    return {
        "median_ms": percentile([event["timing"]["totalMs"] for event in timed], 50),
        "stage_medians": {
            name: {
                "start_ms": percentile([start for start, _ in times], 50),
                "end_ms": percentile([end for _, end in times], 50),
                "length_ms": percentile([end - start for start, end in times], 50),
            }
            for name, times in stages.items()
        },
    }


def save(part: str, finding: Finding) -> None:
    about = {"date": date.today().isoformat(), "hardware": hardware()}
    verdict = {"holds": finding.holds, "targets": finding.targets}
    RESULTS.mkdir(parents=True, exist_ok=True)
    text = json.dumps(about | verdict | finding.figures, indent=2)
    (RESULTS / f"{part}.json").write_text(text + "\n")


def hardware() -> Row:
    named = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "processor": named[1] if named else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memory_gib": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
        "system": platform.freedesktop_os_release()["PRETTY_NAME"],
    }
