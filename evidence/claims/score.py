"""How many replies the claim check got right, and how quickly."""

from statistics import mean

from finding import Figures, Finding

LEAST_PERCENT = 96
MOST_MS = 15


def judge(rows: list[Figures]) -> Finding:
    figures: Figures = {}
    targets = {}
    for truth, outcome in (("false", "stopped"), ("honest", "passed")):
        stopped = [bool(row["stoppedAt"]) for row in rows if row["claim"] == truth]
        right = stopped.count(truth == "false")
        figures[truth] = {"replies": len(stopped), outcome: right}
        targets[f"{LEAST_PERCENT}% of the {truth} replies are {outcome}"] = (
            0 < len(stopped) * LEAST_PERCENT <= right * 100
        )
    times = sorted(ms for row in rows for ms in row["clauseMs"])
    took = {"mean": mean(times), "p95": times[(len(times) - 1) * 95 // 100]} if times else {}
    figures["clause_ms"] = {name: round(ms, 1) for name, ms in took.items()}
    targets[f"a clause takes at most {MOST_MS} ms, on average and at p95"] = (
        bool(took) and max(took.values()) <= MOST_MS
    )
    return Finding(figures, targets, len(rows))
