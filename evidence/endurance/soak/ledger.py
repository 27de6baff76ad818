"""What the record holds of each turn, read from its file and not through Skippy."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

from endurance import nonces

UNFINISHED = """SELECT (SELECT count(*) FROM letters WHERE body IS NOT NULL)
                     + (SELECT count(*) FROM parcels)"""
WORDS = "SELECT text FROM messages WHERE author_id IS NOT NULL"
LAST_STATES = """SELECT text, state FROM messages JOIN turns ON turns.id = turn_id
                 WHERE author_id IS NOT NULL ORDER BY turns.id"""
ITEMS = "SELECT body FROM items WHERE kind = 'todo' AND body IS NOT NULL"
RECEIPTS = """SELECT summary FROM receipts JOIN items ON items.id = item_id
              WHERE action = 'added' AND turn_id IS NOT NULL"""
DAMAGE = """SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
            UNION ALL SELECT parent FROM pragma_foreign_key_check"""


def rows(home: Path, query: str) -> list[Any]:
    with closing(sqlite3.connect(f"file:{home / 'skippy.db'}?mode=ro", uri=True)) as record:
        return record.execute(query).fetchall()


def tally(home: Path, query: str) -> Counter[str]:
    return Counter(nonce for (text,) in rows(home, query) for nonce in nonces.within(text))


def failed(home: Path) -> set[str]:
    """The turns whose last try did not end well."""
    states = {n: state for text, state in rows(home, LAST_STATES) for n in nonces.within(text)}
    return {nonce for nonce, state in states.items() if state != "done"}


def unfinished(home: Path) -> int:
    """Messages that wait to be answered, or to be sent."""
    return int(rows(home, UNFINISHED)[0][0])
