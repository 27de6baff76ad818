"""Makes years of a household from one day of it, by repeating that day's rows further back."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

DAY_US = 86_400_000_000
# How a column is made for the copy `k`, which is `age` days old. The last is the day itself.
RENAMED = "iif(age, {0} || '-' || age, {0})"
EARLIER = f"{{0}} - age * {DAY_US}"
IS_DAILY = "client_id <> 'kitchen' AND client_id NOT LIKE 'slack:%'"


def after(table: str, key: str = "id") -> str:
    return f"{{0}} + k * (SELECT max({key}) FROM day.{table})"


TURN, MESSAGE, FILE = after("turns"), after("messages"), after("files", "place")
CONVERSATION = f"""iif({{0}} IN (SELECT id FROM day.conversations WHERE {IS_DAILY}),
                       {after("conversations")}, {{0}})"""
COLUMNS = {
    "conversations": {
        "id": CONVERSATION,
        "client_id": RENAMED,
        "updated_at": EARLIER,
        "window_from": MESSAGE,
    },
    "turns": {
        "id": TURN,
        "public_id": RENAMED,
        "conversation_id": CONVERSATION,
        "client_id": RENAMED,
    },
    "messages": {
        "id": MESSAGE,
        "conversation_id": CONVERSATION,
        "turn_id": TURN,
        "at": EARLIER,
    },
    "meanings": {
        "message_id": MESSAGE,
        "sketch": f"sketch_of({MESSAGE.format('message_id')}, {{0}})",
    },
    "items": {
        "place": after("items", "place"),
        "id": RENAMED,
        "body": "json_replace(redated({0}, age), '$.subject', ({0} ->> 'subject') || ' ' || age)",
    },
    "receipts": {
        "place": after("receipts", "place"),
        "id": RENAMED,
        "turn_id": TURN,
        "at": EARLIER,
        "item_id": RENAMED,
    },
    "changes": {"receipt_id": RENAMED, "item_id": RENAMED},
    "letters": {"place": after("letters", "place"), "id": RENAMED, "at": EARLIER},
    "files": {"place": FILE, "id": RENAMED, "at": EARLIER},
    "attachments": {"turn_id": TURN, "file": FILE},
}
# What time would have done. A reminder goes a day after it rang, and each read keeps its place.
AGEING = """
UPDATE main.items SET body = NULL WHERE kind = 'reminder' AND id NOT IN (SELECT id FROM day.items);
UPDATE main.conversations SET read_to = (
    SELECT json_group_object(value, (
        SELECT coalesce(max(id), 0) FROM main.messages
        WHERE conversation_id = conversations.id AND at < (SELECT min(at) FROM day.messages)))
    FROM json_each('["labels", "language", "items", "handover", "audit"]'));
"""
# What the triggers would have made, a row at a time and far more slowly.
INDEXES = """
INSERT INTO words (words) VALUES ('delete-all');
INSERT INTO words (rowid, text)
SELECT (audience_id << 40) + id, text FROM meanings JOIN messages ON id = message_id ORDER BY 1;
DELETE FROM bundles;
INSERT INTO bundles
SELECT audience_id, message_id / 512 * 512, count(*), CAST(group_concat(sketch, '') AS BLOB)
FROM meanings GROUP BY 1, 2;
DELETE FROM passages;
INSERT INTO passages (rowid, name, text)
SELECT p.rowid + (k * (SELECT max(place) FROM day.files) << 20), name, text
FROM copies CROSS JOIN day.passages p;
"""


def multiply(day: Path, home: Path, days: int) -> None:
    """`day` is the data folder of a household that is not running."""
    shutil.copytree(day, home, ignore=shutil.ignore_patterns("socket"))
    with closing(sqlite3.connect(home / "skippy.db", isolation_level=None)) as record:
        record.create_function("sketch_of", 2, sketch_of)
        record.create_function("redated", 2, redated)
        record.execute("ATTACH ? AS day", [str(day / "skippy.db")])
        record.executescript(
            """PRAGMA main.journal_mode = OFF; PRAGMA main.synchronous = OFF;
               PRAGMA main.cache_size = -500000; CREATE TEMP TABLE copies (k, age)"""
        )
        record.executemany("INSERT INTO copies VALUES (?, ?)", enumerate(range(days)[::-1]))
        triggers = record.execute(
            "SELECT name, sql FROM main.sqlite_schema WHERE type = 'trigger'"
        ).fetchall()
        for name, _ in triggers:
            record.execute(f"DROP TRIGGER main.{name}")
        for table in COLUMNS:
            repeat(record, table)
        record.executescript(AGEING + INDEXES + "".join(f"{sql};" for _, sql in triggers))
        record.execute("PRAGMA main.journal_mode = WAL")
    for file in (day / "files").iterdir():
        for age in range(1, days):
            shutil.copy(file, home / "files" / f"{file.name}-{age}")


def repeat(record: sqlite3.Connection, table: str) -> None:
    names = [row[1] for row in record.execute(f"PRAGMA day.table_info({table})")]
    values = ", ".join(COLUMNS[table].get(name, "{0}").format(f'"{name}"') for name in names)
    only = f"WHERE age = 0 OR {IS_DAILY}" if table == "conversations" else ""
    record.execute(f"DELETE FROM main.{table}")
    record.execute(
        f"INSERT INTO main.{table} SELECT {values} FROM copies CROSS JOIN day.{table} {only}"
    )


def sketch_of(message: int, sketch: bytes) -> bytes:
    """A sketch begins with its message's id."""
    return message.to_bytes(8, "little") + sketch[8:]


def redated(body: str | None, age: int) -> str | None:
    def earlier(found: re.Match[str]) -> str:
        return str(date.fromisoformat(found[0]) - timedelta(days=age))

    return body and re.sub(r"(?<=\")\d{4}-\d\d-\d\d", earlier, body)
