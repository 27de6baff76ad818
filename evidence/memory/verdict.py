"""The targets for recall."""

from finding import Figures, Finding


def judge(figures: Figures) -> Finding:
    asked, scale = figures["quality"]["all"], figures["scale"]
    p95, start = scale["recall_ms"].get("p95"), scale["turn_start_median_ms"]
    full, empty = start.get("full") or 0, start.get("empty") or 0
    targets = {
        "a supporting message is among the ten best for 75% of questions": (
            asked["found"] >= 0.75 * asked["questions"] > 0
        ),
        "recall takes under 100 ms at p95": p95 is not None and p95 < 100,
        # A turn that never reaches the model is timed against the one before, and is negative.
        "a turn starts within 20% of its time on an empty store": 0 < full <= 1.2 * empty,
    }
    return Finding(figures, targets, asked["questions"])
