"""A look-up in a large folder: how soon it reads, and how it keeps the person company."""

import os
import secrets
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from conversation.scripted import last
from doors.model import Answer, Prompt, Rule
from doors.person import Message
from doors.slack.service import Slack
from finding import Figures, Finding
from hand_offs import archive
from hand_offs.house import House, moved_in
from targets import at_most

FILES, TRIES = 50_000, 5
STEP_S = 3
MAX_READ_S, MAX_ANSWER_S, MAX_SILENCE_S = 2, 60, 15
ASK = "What was the reference on the quote for the kitchen worktop?"
ANSWER = "The reference is"
SEARCH: Answer = ("search_folders", {"query": archive.QUERY})
# With these a slow model needs ten steps, which is twice the silence that is allowed.
DETOURS: list[Answer] = [
    ("list_folder", {}),
    ("list_folder", {"path": "papers"}),
    ("list_folder", {"path": "papers/House"}),
    ("search_folders", {"query": "granite countertop"}),
    ("list_cards", {}),
    ("search_folders", {"query": "kitchen quote", "path": "papers/House"}),
    ("agenda", {"about": "kitchen"}),
]


# Each thing that the person was told, after so many seconds.
Told = list[tuple[float, str]]
T = TypeVar("T")


def measure(skippy: Path) -> Finding:
    with tempfile.TemporaryDirectory() as disk:
        folder, nonce = Path(disk, "papers"), secrets.token_hex(6)
        size = archive.fill(folder, FILES, nonce)
        os.sync()

        def afresh(look: Callable[[House], T]) -> T:
            """In a new household, so that no earlier answer can be remembered."""
            with moved_in(skippy) as house:
                house.settle(workplace={"folders": [{"path": str(folder)}]})
                house.server.chat("Hello", "before")
                return look(house)

        reads = [afresh(lambda house: first_read(house, nonce)) for _ in range(TRIES)]
        slow = {"the Hub": afresh(on_the_hub), "Slack": afresh(in_slack)}
    return judge(nonce, size, reads, slow)


def judge(nonce: str, size: int, reads: list[float | None], slow: dict[str, Told]) -> Finding:
    targets = {
        f"the wanted file is read within {MAX_READ_S} s, each of {TRIES} times": (
            len(reads) == TRIES and all(at_most(seconds, MAX_READ_S) for seconds in reads)
        )
    }
    accounts = {door: account(slow.get(door, []), nonce) for door in ("the Hub", "Slack")}
    for door, told in accounts.items():
        opening = "".join(told["lines"][:1])
        checks = {
            f"the answer is right within {MAX_ANSWER_S} s": (
                told["right"] and told["answer_s"] <= MAX_ANSWER_S
            ),
            "he first says where he is looking": opening.startswith("I'm looking in"),
            f"no silence is over {MAX_SILENCE_S} s": (
                at_most(told["longest_silence_s"], MAX_SILENCE_S)
            ),
            "the source and its age are named": told["sourced"],
        }
        targets |= {f"{door}: {name}": met for name, met in checks.items()}
    figures = {"files": FILES, "megabytes": round(size / 1e6), "first_read_s": reads}
    steps = {"step_s": STEP_S, "steps": len(DETOURS) + 3}
    return Finding(figures | steps | accounts, targets, len(reads) + len(slow))


def account(told: Told, nonce: str) -> Figures:
    # A line with no words breaks no silence.
    times = [0, *(seconds for seconds, text in told if text.strip())]
    silences = [round(end - start, 1) for start, end in pairwise(times)]
    answer = told[-1][1] if told else ""
    return {
        "answer_s": round(times[-1], 1),
        "longest_silence_s": max(silences, default=None),
        "right": f"{ANSWER} {nonce}." in answer,
        "sourced": f'"{archive.WANTED}" ({archive.WANTED_AGE})' in answer,
        "lines": [text for _, text in told],
    }


def script(house: House, *detours: Answer | Rule) -> None:
    """The model reads the search's first hit, and answers from what it has read."""

    def read(prompt: Prompt) -> Answer:
        return "read_path", {"path": last(r'\A"([^"]+)"', prompt.results[-1])}

    def answer(prompt: Prompt) -> Answer:
        return f"{ANSWER} {last(r'Reference ([0-9a-f]{12})', prompt.results[-1]) or 'unknown'}."

    house.model.on(ASK, answer, *detours, SEARCH, read)


def first_read(house: House, nonce: str) -> float | None:
    """From the person's message until a model that takes no time has the file's text."""
    script(house)
    asked = time.monotonic()
    house.server.chat(ASK)
    given = (round(it.at - asked, 2) for it in house.model.prompts if nonce in it.everything)
    return next(given, None)


def slow_down(house: House) -> float:
    script(house, *DETOURS)
    house.model.step_s = STEP_S
    return time.monotonic()


def on_the_hub(house: House) -> Told:
    asked, lines = slow_down(house), []
    for event in house.server.stream(ASK):
        if event["type"] == "progress":
            lines.append(Message(event["text"]))
        elif event["type"] in ("done", "failed"):
            lines.append(Message(event.get("answer", {}).get("reply", "")))
    return since(asked, lines)


def in_slack(house: House) -> Told:
    owner = house.open(Slack()).account.owner
    owner.patience_s, asked = 2 * MAX_ANSWER_S, slow_down(house)
    line = owner.ask(ASK)
    while line.text.startswith(("I'm ", "I've ", "Now I'm ", "That did not work")):
        line = owner.reply()
    return since(asked, owner.received())


def since(asked: float, lines: list[Message]) -> Told:
    return [(line.at - asked, line.text) for line in lines]
