"""Slow results that stay the same from run to run, kept on disk."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "skippy-ear"


def kept(folder: str, key: bytes, make: Callable[[], bytes]) -> bytes:
    file = CACHE / folder / hashlib.sha256(key).hexdigest()
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(make())
        unfinished.replace(file)
    return file.read_bytes()
