"""A household's record, read and written beside the Skippy that is serving it."""

import secrets
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from doors.waiting import PATIENCE_S


def micros(time: datetime) -> int:
    return round(time.timestamp() * 1e6)


def from_micros(count: int) -> datetime:
    return datetime.fromtimestamp(count / 1e6, timezone.utc)


class Store:
    def __init__(self, env: Mapping[str, str]) -> None:
        self.uri = Path(env["SKIPPY_HOME"], "skippy.db").as_uri()

    def read(self, sql: str, *values: object) -> list[Any]:
        """The first column."""
        with self.opened("ro") as store:
            return [row[0] for row in store.execute(sql, values)]

    def write(self, sql: str, *values: object) -> None:
        """The scheduler sees a new job only at its next pass, which a pulse brings on."""
        with self.opened("rw") as store, store:
            store.execute(sql, values)

    def opened(self, mode: str) -> "closing[sqlite3.Connection]":
        return closing(sqlite3.connect(f"{self.uri}?mode={mode}", timeout=PATIENCE_S, uri=True))

    def plant(
        self, conversation: str, owed: str, opened: datetime, due: datetime, theirs: bool = False
    ) -> str:
        """An item and its look, as the first read would have left them. Gives its id."""
        id = secrets.token_hex(4)
        self.write(
            """INSERT INTO open_items SELECT ?, audience_id, id, iif(?, audience_id, NULL), ?, ?, ?,
               'open' FROM conversations WHERE client_id = ?""",
            *(id, theirs, owed, micros(due), micros(opened), conversation),
        )
        self.write(
            """INSERT INTO jobs (kind, subject, audience_id, due_at)
               SELECT 'look', id, household, due FROM open_items WHERE id = ?""",
            id,
        )
        return id

    def failed_looks(self, item: str) -> int | None:
        """None once the look is over."""
        found = self.read("SELECT attempts FROM jobs WHERE kind = 'look' AND subject = ?", item)
        return int(found[0]) if found else None
