"""A small disk that only one process and its children see, and that can really be filled."""

import errno
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

MOUNT = 'mount -t tmpfs -o size=768m,mode=700 soak "$0"; exec "$@"'
BLOCK = 4096


def mounted(folder: Path, *command: str) -> list[str]:
    """The command, run with such a disk at that folder."""
    enter = ["unshare", "--mount"]
    if os.getuid():
        # Mounting needs root, and Dovecot will not be root.
        enter.append("--map-root-user")
        command = ("unshare", f"--map-user={os.getuid()}", f"--map-group={os.getgid()}", *command)
    return [*enter, "sh", "-ec", MOUNT, str(folder), *command]


@cache
def can_be_mounted() -> bool:
    if not shutil.which("unshare"):
        return False
    with tempfile.TemporaryDirectory() as folder:
        return not subprocess.run(mounted(Path(folder), "true"), capture_output=True).returncode


def fill(disk: Path) -> None:
    """Takes all the room there is. Called again, it takes whatever has been freed since."""
    with (disk / "ballast").open("ab") as ballast:
        piece = shutil.disk_usage(disk).free
        while piece >= BLOCK:
            try:
                os.posix_fallocate(ballast.fileno(), os.fstat(ballast.fileno()).st_size, piece)
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
            piece = min(piece // 2 // BLOCK * BLOCK, shutil.disk_usage(disk).free)


def make_room(disk: Path) -> None:
    (disk / "ballast").unlink(missing_ok=True)
