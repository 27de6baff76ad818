"""A household's folder of papers and code, made from a fixed seed."""

import os
import random
import time
from pathlib import Path

DAY_S = 86_400
YEARS = 8
WANTED, WANTED_AGE = "scan 0417.txt", f"{YEARS + 1} years old"
QUERY = "kitchen worktop quote"
AREAS = "House School Work Health Car Travel Taxes Garden Photos Projects".split()
# Two of the query's words are common, in names and in text, and only the wanted file has the third.
WORDS = """account agreed amount appointment arrived attached balance bathroom before booking budget
    called change children confirm contract council delivery deposit dinner discussed due estimate
    evening family fitted following garage holiday insurance invoice kitchen letter meeting month
    morning notes number order paid payment permission plan please quote receipt reference renewal
    repair report service statement summer teacher term thanks total update visit water week window
    the and of to for with on is was we they have will from at by that this our your""".split()
# An ending, its share of the files, and the median size in bytes.
KINDS = [
    (".txt", 20, 1_500),
    (".md", 20, 2_500),
    (".eml", 15, 4_000),
    (".csv", 10, 5_000),
    (".py", 10, 4_000),
    (".json", 5, 3_000),
    (".pdf", 10, 20_000),
    (".jpg", 10, 30_000),
]
OPENINGS = {".pdf": b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", ".jpg": b"\xff\xd8\xff\xe0\x00\x10JFIF\x00"}
LARGEST = 1_000_000


def fill(folder: Path, count: int, nonce: str) -> int:
    """The wanted file is the oldest, and its path has no word of the query. Gives the bytes."""
    chance, now, size = random.Random(7), time.time(), 0
    lines = (" ".join(chance.choices(WORDS, k=12)) + ".\n" for _ in range(LARGEST // 30))
    prose, noise = "".join(lines).encode(), chance.randbytes(2 * LARGEST)
    for number in range(count - 1):
        [(ending, _, usual)] = chance.choices(KINDS, [share for _, share, _ in KINDS])
        length = min(LARGEST, round(usual * chance.lognormvariate(0, 1)))
        start, age = chance.randrange(LARGEST), chance.uniform(0, YEARS * 365 * DAY_S)
        content = (noise if ending in OPENINGS else prose)[start : start + length]
        year, name = time.gmtime(now - age).tm_year, " ".join(chance.sample(WORDS[:60], 2))
        place = folder / chance.choice(AREAS) / str(year) / chance.choice(WORDS[:40])
        file = place / f"{name} {number}{ending}"
        size += put(file, OPENINGS.get(ending, b"") + content, now - age)
    wanted = f"Our quote for the kitchen: an oak worktop, fitted.\n{'-' * 40}\nReference {nonce}\n"
    long_ago = now - (YEARS + 1.5) * 365 * DAY_S
    return size + put(folder / "Work/old/unsorted" / WANTED, wanted.encode(), long_ago)


def put(file: Path, content: bytes, changed: float) -> int:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    os.utime(file, (changed, changed))
    return len(content)
