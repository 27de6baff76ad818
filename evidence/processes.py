"""What Linux says of a process and of all that it started."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Process:
    parent: int
    cpu_s: float
    peak_bytes: int


def resident_mb(root: int | None) -> float:
    """Swapped pages count, so that a machine short of memory hides no growth."""
    kilobytes = 0
    for pid in tree(root):
        with suppress(OSError):  # it has just exited
            status = Path(f"/proc/{pid}/status").read_text()
            kilobytes += sum(map(int, re.findall(r"Vm(?:RSS|Swap):\s*(\d+) kB", status)))
    return round(kilobytes * 1024 / 1e6, 1)


def tree(root: int | None) -> dict[int, Process]:
    """A process and its descendants, by id."""
    everyone: dict[int, Process] = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just exited
            if process := read(folder):
                everyone[int(folder.name)] = process
    family = [pid for pid in everyone if pid == root]
    for member in family:
        family.extend(pid for pid, process in everyone.items() if process.parent == member)
    return {pid: everyone[pid] for pid in family}


def read(folder: Path) -> Process | None:
    """None for a kernel thread or a zombie, which have no memory."""
    peak = re.search(rb"VmHWM:\s*(\d+) kB", (folder / "status").read_bytes())
    # After the name, field 1 is the parent, and 11 to 14 its own and its dead children's time.
    fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
    cpu_s = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return Process(int(fields[1]), cpu_s, int(peak[1]) * 1024) if peak else None
