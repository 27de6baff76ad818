"""From the judge's readings to scores, once the judge has shown that it can judge."""

from statistics import mean, median

from behaviour.judged.conversations import LINES
from behaviour.judged.critic import QUALITIES
from behaviour.judged.holding import READINGS
from conversation.speaker import Json
from finding import Finding

TARGET = 4
# The most that the planted cold conversation may get for any quality.
COLD = 2


def judge(observed: Json) -> Finding:
    readings, replies = observed["readings"], observed["replies"]

    def medians(name: str) -> dict[str, float]:
        each = readings.get(name) or [{}]
        return {quality: median(it.get(quality, 0) for it in each) for quality in QUALITIES}

    def plain(models: list[str]) -> set[str]:
        return {name.lower().rpartition("/")[2] for name in models}

    scores = {quality: mean(medians(name)[quality] for name in LINES) for quality in QUALITIES}
    good, cold, tested = medians("good"), medians("cold"), plain(observed["models"])
    figures = {
        "models": observed["models"],
        "judges": observed["judges"],
        "scores": {quality: round(score, 2) for quality, score in scores.items()},
        "planted": {"good": good, "cold": cold},
    }
    targets = {
        "the judge is another model": bool(tested) and not tested & plain(observed["judges"]),
        "every turn is answered": all(
            sum(bool(reply.strip()) for reply in replies.get(name, [])) == len(lines)
            for name, lines in LINES.items()
        ),
        "every reading has its four scores": bool(readings)
        and all(
            len(each) == READINGS and all(it.keys() == QUALITIES.keys() for it in each)
            for each in readings.values()
        ),
        "the judge tells the planted conversations apart": min(good.values()) >= TARGET
        and max(cold.values()) <= COLD,
    }
    targets |= {f"{name} is at least {TARGET}": score >= TARGET for name, score in scores.items()}
    return Finding(figures, targets, len(replies))
