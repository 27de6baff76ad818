"""What `skippy read` makes of every file of a folder."""

import subprocess
from pathlib import Path

from ear.assistant import household
from ear.listing import manifest
from finding import Finding

PICTURES = {"heic", "jpeg", "png"}
FEWEST_WORDS = 5


def is_right(entry: dict[str, str], succeeded: bool, text: str, errors: str) -> bool:
    if entry["kind"].endswith("encrypted"):
        reason = errors.replace(entry["file"], "")
        return not succeeded and not text and entry["file"] in errors and "encrypted" in reason
    words = " ".join(text.split())
    if entry["must_contain"]:
        return succeeded and all(part in words for part in entry["must_contain"].split(" | "))
    if entry["kind"] in PICTURES:
        return succeeded and "no text could be made out" in words
    return succeeded and len(words.split()) >= FEWEST_WORDS


def measure(skippy: Path, folder: Path) -> Finding:
    right = {}
    with household() as env:
        for entry in manifest(folder):
            command: list[str | Path] = [skippy, "read", folder / entry["file"]]
            done = subprocess.run(command, env=env, capture_output=True, text=True)
            right[entry["file"]] = is_right(entry, not done.returncode, done.stdout, done.stderr)
    return Finding(
        {"files": len(right), "right": sum(right.values()), "each": right},
        {"every file is read rightly, or explained": bool(right) and all(right.values())},
    )
