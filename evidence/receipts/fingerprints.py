"""Hashes of all that a figure depends on."""

import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path

Hashes = dict[str, str]

PRODUCT = ".cargo Cargo.lock Cargo.toml assets audio crates icons src-tauri ui".split()
# Made by a build or by a system, or with no bearing on what runs.
PASSED_OVER = {".DS_Store", "README.md", "__pycache__", "dist", "gen", "node_modules", "tests"}


def of(path: Path) -> str:
    """Of a file, or of a folder's files and their names. Nothing there has a hash too."""
    digest = hashlib.sha256()
    if path.is_file():
        digest.update(path.read_bytes())
    elif path.is_dir():
        for entry in sorted(path.iterdir()):
            if entry.name not in PASSED_OVER:
                digest.update(f"{entry.name}\0{of(entry)}".encode())
    return digest.hexdigest()[:16]


def each(folder: Path, names: Iterable[str]) -> Hashes:
    return {name: of(folder / name) for name in sorted(names)}


def in_one(hashes: Hashes) -> str:
    return "".join(hashes.values())


def changed(folder: Path, hashes: Hashes) -> list[str]:
    return [name for name, was in hashes.items() if of(folder / name) != was]


def instrument(root: Path) -> Hashes:
    """Of each package in `evidence` that this process has imported, with its scripts and cases."""
    evidence = root / "evidence"
    files = [Path(getattr(module, "__file__", None) or "/") for module in [*sys.modules.values()]]
    ours = [file.relative_to(evidence) for file in files if file.is_relative_to(evidence)]
    return each(root, {f"evidence/{file.parts[0]}" for file in ours})


if __name__ == "__main__":
    print(in_one(each(Path(__file__).parents[2], PRODUCT)))
