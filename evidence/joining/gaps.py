"""The same clips in a local call, a joined one, and a joined one over a poor network."""

from ear import scenes
from ear.call import Options
from ear.scenes import Row
from finding import Finding, publishable
from joining.call import joined
from targets import all_of, at_most
from voice_latency import lived_in

ROUND_TRIP_S, LOSS = 0.1, 0.02


def measure(options: Options) -> Finding:
    clips = options.clips("gaps")
    with lived_in.call(options.skippy, clips) as (stage, _):
        figures = {"local": publishable(scenes.gaps(stage, clips), "gap_ms")}
    for name, conditions in {"joined": (0, 0), "poor": (ROUND_TRIP_S, LOSS)}.items():
        with joined(options.skippy, clips) as call:
            call.wire.round_trip_s, call.wire.loss = conditions
            figures[name] = publishable(scenes.gaps(call.stage, clips), "gap_ms")
            figures[name] |= {"packets": call.wire.carried, "packets_lost": call.wire.lost}
    return judge(figures)


def judge(figures: dict[str, Row]) -> Finding:
    local, joined, poor = calls = [figures.get(name, {}) for name in ("local", "joined", "poor")]

    def within(call: Row, figure: str, margin: float) -> bool:
        return local.get(figure) is not None and at_most(call.get(figure), local[figure] + margin)

    # A wire that lost nothing was not a poor network.
    was_poor = bool(poor.get("packets_lost"))
    targets = {
        "every clip is answered": all(all_of(call, "answered", "turns") for call in calls),
        "none is answered too soon": all(call.get("spoke_too_soon") == 0 for call in calls),
        "joined, the median gap is within 100 ms of a local one": within(joined, "median_ms", 100),
        "on a poor network it is within 300 ms": was_poor and within(poor, "median_ms", 300),
        "on a poor network p90 is within 500 ms": was_poor and within(poor, "p90_ms", 500),
        "word errors are within 3 points": all(within(it, "word_error_rate", 0.03) for it in calls),
    }
    return Finding(figures, targets, sum(call.get("turns", 0) for call in calls))
