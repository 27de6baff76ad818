"""Whether each command line refuses a flag that it does not know."""

import os
import pkgutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

EVIDENCE = Path(__file__).parents[1]
FLAG = "--no-such-flag"
# A missing argument would be refused first, which shows nothing of the flag.
REQUIRED = {
    "ear": ["gaps", "--", "false"],
    "files": ["--data", "no-such-folder"],
    "memory": ["--data", "no-such-folder"],
    "surfaces": ["--package", "no-such.deb"],
}
START_S = 60


def refusals() -> dict[str, bool]:
    """By package."""
    found = pkgutil.iter_modules([str(EVIDENCE)])
    packages = [it.name for it in found if (EVIDENCE / it.name / "__main__.py").exists()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(packages, pool.map(refuses, packages), strict=True))


def refuses(package: str, folder: Path = EVIDENCE) -> bool:
    command = [sys.executable, "-B", "-m", package, FLAG, *REQUIRED.get(package, [])]
    env = os.environ | {"PYTHONPATH": str(folder)}
    try:
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=START_S)
    except subprocess.TimeoutExpired:
        return False
    # An instrument that had begun would have said something before its usage.
    is_first = not done.stdout and done.stderr.startswith("usage:")
    return done.returncode != 0 and is_first and FLAG in done.stderr
