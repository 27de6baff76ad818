"""A run of one instrument: what it measures, and the receipts that it leaves."""

import json
import os
import platform
import re
import signal
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from functools import cached_property
from pathlib import Path
from typing import Any

from ear.assistant import ROOT, AssistantError
from finding import Finding, note
from receipts import fingerprints
from receipts.receipt import Receipt, is_superseded, write

RESULTS = "evidence/results"
# `scripts/evidence` sets it to the hash of the sources, as they were when it began to build them.
BUILT_FROM = "SKIPPY_BUILT_FROM"


@dataclass
class Run:
    program: Path | None
    data: Path | None = None
    root: Path = ROOT

    def publish(self, name: str, measure: Callable[[], Finding], *inputs: str) -> bool:
        """`inputs` are the folders of the data that it reads. Says whether its targets hold."""
        return self.publish_together([name], lambda: [measure()], *inputs)[0]

    def publish_together(
        self, names: Sequence[str], measure: Callable[[], Sequence[Finding]], *inputs: str
    ) -> list[bool]:
        """For one measurement that is judged in several ways."""
        begun = [self.begin(name, inputs) for name in names]
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        note(f"\n== {', '.join(names)}")
        try:
            findings = measure()
        except (AssistantError, OSError) as error:
            note(str(error))
            findings = [Finding({}, {"the measurement ran to its end": False}, 0)] * len(names)
        print(json.dumps(findings[0].figures))
        return [self.end(*pair) for pair in zip(begun, findings, strict=True)]

    def begin(self, name: str, inputs: Sequence[str]) -> Receipt:
        """From here the last verdict is gone, so a run that dies leaves no pass standing."""
        receipt = replace(
            self.blank,
            name=name,
            started=datetime.now(timezone.utc).isoformat(timespec="microseconds"),
            inputs=fingerprints.each(self.data, inputs) if self.data else {},
        )
        write(self.root / RESULTS, receipt)
        return receipt

    def end(self, receipt: Receipt, finding: Finding) -> bool:
        receipt.verdict = "PASS" if finding.holds else "FAIL"
        receipt.cases, receipt.figures = finding.cases, finding.figures
        receipt.targets = finding.targets | ({} if finding.cases else {"it had cases": False})
        if not is_superseded(self.root / RESULTS, receipt):
            write(self.root / RESULTS, receipt)
        for target, met in receipt.targets.items():
            print(f"{'holds' if met else 'FAILS'}  {receipt.name}: {target}", flush=True)
        return finding.holds

    @cached_property
    def blank(self) -> Receipt:
        """Hashed once, since what is edited during a run is not what it imported or built."""
        sources = fingerprints.each(self.root, fingerprints.PRODUCT)
        is_ours = self.program and os.environ.get(BUILT_FROM) == fingerprints.in_one(sources)
        return Receipt(
            name="",
            command=command(sys.argv),
            started="",
            hardware=hardware(),
            instrument=fingerprints.instrument(self.root),
            inputs={},
            program=fingerprints.of(self.program) if self.program else None,
            sources=sources if is_ours else {},
        )


def command(argv: Sequence[str]) -> str:
    """As it was typed, less any path on this machine."""
    instrument = Path(argv[0]).parent.name.replace("_", "-")
    arguments = [re.sub(r"[^=]*/.*", "PATH", argument) for argument in argv[1:]]
    return " ".join(["scripts/evidence", instrument, *arguments])


def hardware() -> dict[str, Any]:
    named = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "processor": named[1] if named else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memory_gib": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
        "system": platform.freedesktop_os_release()["PRETTY_NAME"],
    }
