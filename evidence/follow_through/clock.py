"""Simulated time for the real program, by libfaketime. It runs on between jumps."""

from datetime import datetime, timedelta, timezone
from pathlib import Path

from ear.assistant import AssistantError


def library() -> Path | None:
    folders = "lib/*/faketime", "lib*/faketime", "local/lib/faketime"
    found = (file for it in folders for file in Path("/usr").glob(f"{it}/libfaketimeMT.so.1"))
    return next(found, None)


class Clock:
    def __init__(self, file: Path, start: datetime) -> None:
        if not library():
            raise AssistantError("Simulated time needs libfaketime.")
        self.file, self.ahead = file, timedelta()
        self.env = {
            "LD_PRELOAD": str(library()),
            "FAKETIME_TIMESTAMP_FILE": str(file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            # A kill would leave its shared memory behind.
            "FAKETIME_DISABLE_SHM": "1",
        }
        self.jump(start)

    def now(self) -> datetime:
        return datetime.now(timezone.utc) + self.ahead

    def jump(self, to: datetime) -> None:
        """It never goes back."""
        self.ahead += max(to - self.now(), timedelta())
        draft = self.file.with_suffix(".new")
        draft.write_text(f"+{self.ahead.total_seconds():.6f}\n")
        draft.replace(self.file)
