"""From rounds of seen cases to scores."""

from collections import Counter
from statistics import mean, median

from behaviour.cases.grading import bare, faults
from conversation.speaker import Json
from finding import Finding

OVERALL, EACH = 95, 90


def judge(observed: Json) -> Finding:
    """`observed` has the `categories` that were asked for, and the `rounds` of seen cases."""
    categories, rounds = observed["categories"], [marks(each) for each in observed["rounds"]]
    every = [seen for each in observed["rounds"] for seen in each]
    # A category that a round lacks scores nothing in it.
    scores = [{name: 100 * mean(it.get(name, [0])) for name in categories} for it in rounds]
    means = [mean(each.values()) for each in scores]
    overall = median(means or [0])
    medians = {name: median([each[name] for each in scores] or [0]) for name in categories}
    marked = {name: [mark for it in rounds for mark in it.get(name, [])] for name in categories}
    figures = {
        "models": sorted({model for seen in every for model in seen["models"]}),
        "overall": round(overall, 1),
        "categories": {name: round(score, 1) for name, score in medians.items()},
        "each_round": [round(score, 1) for score in means],
        "passed": {name: sum(each) for name, each in marked.items()},
        "posed": {name: len(each) for name, each in marked.items()},
        "from_data": sum(seen["case"]["from_data"] for seen in every),
        "dollars": round(sum(seen["dollars"] for seen in every), 4),
    }
    targets = {f"overall is at least {OVERALL}": overall >= OVERALL}
    targets |= {f"{name} is at least {EACH}": score >= EACH for name, score in medians.items()}
    return Finding(figures, targets, len(every))


def marks(one_round: list[Json]) -> dict[str, list[int]]:
    stock = stock_reply(one_round)
    marked: dict[str, list[int]] = {}
    for seen in one_round:
        is_stock = bare(seen["reply"]) == stock and not seen["case"]["changes"]
        marked.setdefault(seen["category"], []).append(int(not is_stock and not faults(seen)))
    return marked


def stock_reply(one_round: list[Json]) -> str | None:
    """What a model says to most things, whatever they are, is right only by chance."""
    for reply, times in Counter(bare(seen["reply"]) for seen in one_round).most_common(1):
        spread = {seen["category"] for seen in one_round if bare(seen["reply"]) == reply}
        if times > len(one_round) / 2 and len(spread) > 2:
            return reply
    return None
