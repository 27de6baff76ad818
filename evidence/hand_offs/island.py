"""A network with nothing on it but this process's own servers, some at addresses that look public.

Skippy fetches no page from a private address, so a page cannot be served from loopback.
"""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from doors.background import HOST
from doors.model import Puppet
from ear.assistant import AssistantError
from finding import Finding
from household import served

# The first two are set aside for documentation, and lead nowhere on the internet.
HOSTS = {"news.example": "203.0.113.7", "thief.example": "203.0.113.8", "inside.example": HOST}
PATH = f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin"
SETUP = """
ip link set lo up
ip address add 203.0.113.7/24 dev lo
mount --bind "$0" /etc/hosts
exec "$@"
"""


def ashore(folder: Path, *command: str) -> list[str]:
    hosts = folder / "hosts"
    names = HOSTS | {"localhost": HOST, os.uname().nodename: HOST}
    hosts.write_text("".join(f"{address} {name}\n" for name, address in names.items()))
    enter = ["unshare", "--net", "--mount"]
    if os.getuid():
        # The setup needs root, and Dovecot will not be root.
        enter.append("--map-root-user")
        command = ("unshare", f"--map-user={os.getuid()}", f"--map-group={os.getgid()}", *command)
    return [*enter, "sh", "-ec", SETUP, str(hosts), *command]


@cache
def can_be_made() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        trial, env = ashore(Path(folder), "true"), {"PATH": PATH}
        has_unshare = shutil.which("unshare", path=PATH)
        return (
            bool(has_unshare) and not subprocess.run(trial, env=env, capture_output=True).returncode
        )


def visit(measure: Callable[[Path], Finding], skippy: Path) -> Finding:
    """Measures in a process there. `measure` must be one that can be pickled."""
    if not can_be_made():
        raise AssistantError("This needs `ip`, `unshare`, and leave to make namespaces.")
    # A first turn fetches the embedder, which cannot be done from there.
    with Puppet() as model, served(skippy, model.env) as server:
        server.chat("Hello")
    inherited = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    env = inherited | {"PATH": PATH, "PYTHONPATH": str(Path(__file__).parents[1])}
    with tempfile.TemporaryDirectory() as folder:
        crate = Path(folder, "crate")
        crate.write_bytes(pickle.dumps(partial(measure, skippy)))
        command = ashore(Path(folder), sys.executable, "-B", "-m", __name__, str(crate))
        if subprocess.run(command, env=env).returncode:
            raise AssistantError("The measurement in the namespace stopped short.")
        finding: Finding = pickle.loads(crate.read_bytes())
        return finding


if __name__ == "__main__":
    errand = Path(sys.argv[1])
    errand.write_bytes(pickle.dumps(pickle.loads(errand.read_bytes())()))
