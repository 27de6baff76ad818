"""Skippy's own account of where the time went."""

from collections import defaultdict

from ear.assistant import Event
from ear.scenes import Row, percentile


def own_timing(timed: list[Event]) -> Row:
    """Skippy's own account of his turns: the median of the whole, and of each stage."""
    stages: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for event in timed:
        for stage in event["timing"]["stages"]:
            stages[stage["name"]].append((stage["startMs"], stage["endMs"]))
    return {
        "median_ms": percentile([event["timing"]["totalMs"] for event in timed], 50),
        "stage_medians": {
            name: {
                "start_ms": percentile([start for start, _ in times], 50),
                "end_ms": percentile([end for _, end in times], 50),
                "length_ms": percentile([end - start for start, end in times], 50),
            }
            for name, times in stages.items()
        },
    }
