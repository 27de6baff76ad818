"""The mark that a turn carries, by which its words, its change and its reply are followed."""

import re

# A spoken mark is two words that are in no other. Either gives it away, as one may be misheard.
SPOKEN = """purple tiger, yellow basket, orange window, silver candle, golden rabbit, green pencil,
black garden, white blanket, happy monkey, little bottle, heavy hammer, quiet river, wooden table,
plastic bucket, famous doctor, hungry chicken, frozen pizza, broken camera, friendly dragon,
narrow bridge, ancient castle, tiny spider, lazy donkey, empty pocket, dirty carpet, electric piano,
sleepy kitten, giant pumpkin, secret island, modern kitchen, angry farmer, shiny mirror"""
MARKS = [mark.strip() for mark in SPOKEN.split(",")]
MOST_SPOKEN = len(MARKS)
BY_WORD = {word: mark for mark in MARKS for word in mark.split()}
PATTERN = re.compile(rf"\b(?:n\d{{6}}|{'|'.join(BY_WORD)})\b")


def typed(number: int) -> str:
    return f"n{number:06}"


def spoken(number: int) -> str:
    return MARKS[number % MOST_SPOKEN]


def within(text: str) -> list[str]:
    return sorted({BY_WORD.get(word, word) for word in PATTERN.findall(text.lower())})
