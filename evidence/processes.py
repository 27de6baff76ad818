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
    # Swapped pages count, so that a machine short of memory hides no growth.
    resident_bytes: int


def resident_mb(root: int) -> float:
    return round(sum(process.resident_bytes for process in tree(root).values()) / 1e6, 1)


def tree(root: int) -> dict[int, Process]:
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
    sizes = re.findall(rb"Vm(\w+):\s*(\d+) kB", (folder / "status").read_bytes())
    memory = {name: int(kilobytes) * 1024 for name, kilobytes in sizes}
    if not memory:
        return None
    # After the name, field 1 is the parent, and 11 to 14 its own and its dead children's time.
    fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
    cpu_s = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return Process(int(fields[1]), cpu_s, memory[b"HWM"], memory[b"RSS"] + memory.get(b"Swap", 0))
