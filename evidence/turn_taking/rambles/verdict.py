"""Grades what the rambles left behind."""

from dataclasses import asdict, dataclass

from ear.scenes import Row, error_rate
from finding import Finding
from turn_taking.rambles import landing
from turn_taking.rambles.scripts import PAUSE, RAMBLES


@dataclass
class Rambled:
    name: str
    seconds: int
    turns: int
    # Of each of Skippy's sounds, from the ramble's last word.
    onsets_ms: list[int]
    failures: int
    heard: str
    errors: tuple[int, int]
    landed: list[landing.Item]
    # What each receipt says was done.
    actions: list[str]


def judge(rambles: list[Rambled]) -> Finding:
    rows = [account(rambled) for rambled in rambles]

    def total(column: str) -> int:
        return sum(row[column] for row in rows)

    targets = {
        "each ramble is one turn": all(row["turns"] == 1 for row in rows),
        "none is talked over": total("talk_overs") == 0,
        "each is answered": all(
            r["first_sound_ms"] is not None and not r["failures"] for r in rows
        ),
        "every ask lands where it belongs": total("asks") > 0 and total("missing") == 0,
        "nothing lands that was withdrawn or not asked for": total("unwanted") == 0,
        "nothing lands twice": total("repeated") == 0,
    }
    if notes := [row["word_for_word"] for row in rows if "word_for_word" in row]:
        targets["the note has the person's own words"] = all(notes)
    figures = {
        "asks": total("asks"),
        "landed": total("asks") - total("missing"),
        "word_error_rate": error_rate(rows) if rows else None,
        "rambles": rows,
    }
    return Finding(figures, targets, len(rows))


def account(rambled: Rambled) -> Row:
    script, heard = RAMBLES[rambled.name], rambled.heard
    tally: Row = landing.tally(script.asks, rambled.landed)
    # The store turns a twin away, so an ask that ran twice may show only in its receipt.
    tally["repeated"] += rambled.actions.count("unchanged")
    if script.dictated:
        notes = [item.text for item in rambled.landed if item.place == "notes"]
        dictated = PAUSE.sub(" ", script.dictated)
        tally["word_for_word"] = any(landing.is_word_for_word(n, heard, dictated) for n in notes)
    return {
        "ramble": rambled.name,
        "seconds": rambled.seconds,
        "turns": rambled.turns,
        "talk_overs": sum(onset < 0 for onset in rambled.onsets_ms),
        "first_sound_ms": next((onset for onset in rambled.onsets_ms if onset >= 0), None),
        "failures": rambled.failures,
        "errors": rambled.errors,
        **tally,
        "heard": heard,
        "landed": [asdict(item) for item in rambled.landed],
    }
