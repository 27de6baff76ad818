"""What `skippy read` makes of every file of a folder."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from ear.assistant import household
from ear.listing import manifest
from finding import Finding

PICTURES = {"heic", "jpeg", "png"}
FEWEST_WORDS = 5


@dataclass
class Reading:
    # The file's row in the manifest.
    entry: dict[str, str]
    exit_code: int
    text: str
    errors: str


def measure(skippy: Path, folder: Path) -> Finding:
    readings = []
    with household() as env:
        for entry in manifest(folder):
            command: list[str | Path] = [skippy, "read", folder / entry["file"]]
            done = subprocess.run(command, env=env, capture_output=True, text=True)
            readings.append(Reading(entry, done.returncode, done.stdout, done.stderr))
    return judge(readings)


def judge(readings: list[Reading]) -> Finding:
    right = {reading.entry["file"]: is_right(reading) for reading in readings}
    return Finding(
        {"files": len(right), "right": sum(right.values()), "each": right},
        {"every file is read rightly, or explained": bool(right) and all(right.values())},
        len(right),
    )


def is_right(reading: Reading) -> bool:
    entry, succeeded, errors = reading.entry, reading.exit_code == 0, reading.errors
    if entry["kind"].endswith("encrypted"):
        is_explained = entry["file"] in errors and "encrypted" in errors.replace(entry["file"], "")
        return not succeeded and not reading.text and is_explained
    words = " ".join(reading.text.split())
    if entry["must_contain"]:
        return succeeded and all(part in words for part in entry["must_contain"].split(" | "))
    if entry["kind"] in PICTURES:
        return succeeded and "no text could be made out" in words
    return succeeded and len(words.split()) >= FEWEST_WORDS
