"""The mark that a turn carries, by which its words, its change and its reply are followed."""

import re

# A spoken mark has to be heard right, so it is two plain words.
COLOURS = "purple yellow orange silver golden green black white".split()
THINGS = "tiger basket window candle rabbit pencil garden blanket".split()
PATTERN = re.compile(rf"\bn\d{{6}}\b|\b(?:{'|'.join(COLOURS)}) (?:{'|'.join(THINGS)})\b")
MOST_SPOKEN = len(COLOURS) * len(THINGS)


def typed(number: int) -> str:
    return f"n{number:06}"


def spoken(number: int) -> str:
    """Neighbours differ in both words."""
    lap, place = divmod(number, len(THINGS))
    return f"{COLOURS[(lap + place) % len(COLOURS)]} {THINGS[place]}"


def within(text: str) -> list[str]:
    return sorted(set(PATTERN.findall(text.lower())))
