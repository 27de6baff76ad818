"""Times a year's household against ten years', restores the larger, and grades both."""

import statistics
import tempfile
from pathlib import Path

from doors.connecting import Json
from endurance.growth import day, restoring, timing, years
from finding import Finding, note
from hand_offs.house import moved_in

DAYS = {"year": 365, "ten_years": 3650}
ROUNDS = 9
MOST_RATIO = 2
MEASURES = {
    "serving": "start-up",
    "first_turn": "start-up with a first turn",
    "recall": "a turn that recalls",
    "write": "a turn that writes",
}
GROWING = "conversations turns messages meanings items receipts changes letters files".split()


def measure(skippy: Path, count: int | None) -> Finding:
    return judge(observe(skippy, count or ROUNDS))


def observe(skippy: Path, rounds: int) -> Json:
    with moved_in(skippy) as house, tempfile.TemporaryDirectory() as folder:
        note("living a day")
        day.live(house)
        house.settle(place="Leeds")
        house.kill()
        house.model.rule, scratch = timing.rule, Path(folder)
        envs = {size: house.env | {"SKIPPY_HOME": str(scratch / size)} for size in DAYS}
        for size, days in DAYS.items():
            note(f"making {days} days of it")
            years.multiply(Path(house.env["SKIPPY_HOME"]), scratch / size, days)
        observed: Json = {
            "rows": {size: restoring.count_rows(scratch / size) for size in DAYS},
            "megabytes": {
                size: round((scratch / size / "skippy.db").stat().st_size / 1e6) for size in DAYS
            },
        }
        # They take turns, so that the machine's moods fall on both. The first round warms up.
        visits = [
            {size: timing.visit(skippy, env, house.server.token, at) for size, env in envs.items()}
            for at in range(1 + rounds)
        ]
        note("backing up and restoring")
        restored = restoring.restore(skippy, envs["ten_years"], scratch)
    return observed | {"rounds": visits[1:], "restored": restored}


def judge(observed: Json) -> Finding:
    rounds, rows, restored = observed["rounds"], observed["rows"], observed["restored"]

    def median(size: str, measure: str) -> float:
        times = [ms for visits in rounds for ms in visits[size][measure]]
        return round(statistics.median(times), 1) if times else 0

    medians = {measure: {size: median(size, measure) for size in DAYS} for measure in MEASURES}
    ratios = {
        measure: round(ms["ten_years"] / ms["year"], 2) if ms["year"] else 0
        for measure, ms in medians.items()
    }
    wrong = sum(visit["wrong"] for visits in rounds for visit in visits.values())
    differing = sorted(name for name, count in restored["tables"].items() if count)
    sizes = {size: {table: rows[size].get(table, 0) for table in GROWING} for size in DAYS}
    is_heavy = sizes["year"]["turns"] >= DAYS["year"] * day.TURNS
    # Two conversations go on through all the years, and so are not ten times as many.
    is_tenfold = all(0 < 9.9 * sizes["year"][it] <= sizes["ten_years"][it] for it in GROWING)
    return Finding(
        {
            "rounds": len(rounds),
            "rows": sizes,
            "megabytes": observed["megabytes"],
            "median_ms": medians,
            "ratios": ratios,
            "backup_s": restored["backup_s"],
            "restore_s": restored["restore_s"],
            "tables_compared": len(restored["tables"]),
            "tables_differing": differing,
            "files_compared": restored["files"]["compared"],
            "files_differing": restored["files"]["differing"],
        },
        {
            "the households hold a heavy year's data, and ten times that": is_heavy and is_tenfold,
            "every timed turn did what it was asked": not wrong,
            **{
                f"{words} takes at most twice as long": 0 < ratios[measure] <= MOST_RATIO
                for measure, words in MEASURES.items()
            },
            "every table is restored the same": (
                restored["tables"].keys() >= rows["ten_years"].keys() and not differing
            ),
            "every file is restored the same": (
                restored["files"]["compared"] >= sizes["ten_years"]["files"]
                and not restored["files"]["differing"]
            ),
        },
        cases=len(rounds),
    )
