"""Backs a household up, restores it into an empty folder, and compares the two."""

import filecmp
import sqlite3
import time
from collections.abc import Mapping
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

from doors.connecting import Json
from ear.assistant import run

# A virtual table's rows are all in the real tables behind it.
TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%'"
# A restore has each door read on from now, so how far it had read is meant to change.
KEPT = {
    "connections": "SELECT id, door, service, person_id FROM connections",
    "bookmarks": "SELECT * FROM bookmarks WHERE name NOT LIKE 'door %'",
    "sqlite_schema": "SELECT type, name, sql FROM sqlite_schema ORDER BY name",
    "sqlite_sequence": "SELECT * FROM sqlite_sequence ORDER BY name",
}


def restore(skippy: Path, env: Mapping[str, str], scratch: Path) -> Json:
    home, backup, restored = Path(env["SKIPPY_HOME"]), scratch / "backup", scratch / "restored"
    began = time.monotonic()
    run([skippy, "backup", "--to", backup], env)
    backed_up = time.monotonic()
    run([skippy, "restore", backup], {**env, "SKIPPY_HOME": str(restored)})
    return {
        "backup_s": round(backed_up - began, 1),
        "restore_s": round(time.monotonic() - backed_up, 1),
        "tables": compare_tables(home, restored),
        "files": compare_files(home, restored),
    }


def opened(home: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(home / "skippy.db"))


def count_rows(home: Path) -> dict[str, int]:
    with opened(home) as record:
        names = [name for (name,) in record.execute(TABLES)]
        return {it: record.execute(f"SELECT count(*) FROM {it}").fetchone()[0] for it in names}


def compare_tables(home: Path, restored: Path) -> dict[str, int]:
    """How many rows of each table differ, or are in only one of the two."""
    differing = {}
    with opened(home) as before, opened(restored) as now:
        for name in ["sqlite_schema", *(name for (name,) in before.execute(TABLES))]:
            query = KEPT.get(name, f"SELECT * FROM {name}")
            pairs = zip_longest(before.execute(query), now.execute(query))
            differing[name] = sum(one != other for one, other in pairs)
    return differing


def compare_files(home: Path, restored: Path) -> dict[str, int]:
    names = {
        str(file.relative_to(folder))
        for folder in (home, restored)
        for pattern in ("files/*", "personas/*", "settings.json")
        for file in folder.glob(pattern)
    }
    same, _, _ = filecmp.cmpfiles(home, restored, names, shallow=False)
    return {"compared": len(names), "differing": len(names) - len(same)}
