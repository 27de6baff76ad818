"""The owner's Claude Code or Codex, as a scripted executable."""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from doors.connecting import Json
from doors.waiting import until
from hand_offs import replay

REPORT = "report.txt"


@cache
def can_be_fenced() -> bool:
    fence = "bwrap --dev-bind / / --unshare-pid --proc /proc true".split()
    return bool(shutil.which("bwrap")) and not subprocess.run(fence, capture_output=True).returncode


def entries(log: Path) -> list[Json]:
    """The whole lines of JSON that another process has written so far."""
    return [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []


class Agent:
    """It takes its orders from its desk, a folder outside the project, and keeps its log there."""

    def __init__(self, desk: Path) -> None:
        desk.mkdir()
        self.desk, self.program = desk, desk / "agent"
        command = shlex.join([sys.executable, "-IS", replay.__file__, str(desk)])
        self.program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        self.program.chmod(0o755)
        self.act()

    def act(self, fault: str = "", writes: str = "", tries: Sequence[Path] = ()) -> None:
        """Its report is the project's `REPORT`. It first `writes` a file and `tries` some paths."""
        act = {"fault": fault, "reads": REPORT, "writes": writes, "tries": [*map(str, tries)]}
        (self.desk / "act.json").write_text(json.dumps(act))

    def hold(self) -> None:
        """It stays at work until it is released."""
        (self.desk / "held").touch()

    def release(self) -> None:
        (self.desk / "held").unlink(missing_ok=True)

    def runs(self) -> list[Json]:
        return entries(self.desk / "runs.jsonl")

    def run(self, number: int = 0) -> Json:
        return until(lambda: self.runs()[number:], "a worker to start")[0]

    def processes(self) -> set[int]:
        """Its own, its children's and its fence's."""
        return {pid for pid, command in replay.commands().items() if str(self.desk) in command}
