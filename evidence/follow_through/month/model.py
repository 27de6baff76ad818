"""A model that opens every item it can, always speaks, and now and then fails or talks nonsense."""

import random
import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from aiohttp import web

from doors.model import Answer, Prompt, echo
from follow_through.month.ledger import NUDGE, Ledger
from follow_through.month.plan import Remark
from follow_through.reads import LOOK, TURN, new_messages, opening, read_of

FAILS = "This turn fails"
MISHAPS = 0.12
NONSENSE: list[Answer] = [
    "Certainly! I shall tell everybody at once.",
    ("send_money", {"to": "everybody"}),
    [(LOOK, {"text": ""}), opening("Something", "the twelfth of never")],
]


class Eager:
    def __init__(
        self, remarks: list[Remark], ledger: Ledger, now: Callable[[], datetime], seed: int
    ) -> None:
        self.remarks = {remark.text: remark for remark in remarks}
        self.ledger, self.now, self.seed = ledger, now, seed
        self.tries = Counter[str]()

    def __call__(self, prompt: Prompt) -> Answer:
        read = read_of(prompt)
        if read == TURN:
            if prompt.words == FAILS:
                raise web.HTTPBadRequest
            return echo(prompt.words)
        self.ledger.reads.append(self.now())
        about = prompt.words.splitlines()[-1].partition('"')[2]
        self.tries[about] += 1
        dice = random.Random(f"{self.seed} {about} {self.tries[about]}")
        if dice.random() < MISHAPS:
            self.ledger.events["reads that failed or made no sense"] += 1
            if dice.random() < 0.3:
                raise web.HTTPBadRequest
            return dice.choice(NONSENSE)
        if read == LOOK:
            return LOOK, {
                "text": NUDGE.format(re.findall(r"\d+", about)[-1] if "matter" in about else 0)
            }
        return self.open_everything(prompt)

    def open_everything(self, prompt: Prompt) -> Answer:
        calls = [
            opening(
                matter.owed,
                f"{matter.due.astimezone(ZoneInfo(matter.thread.zone)):%Y-%m-%dT%H:%M}",
                matter.holder,
                number,
            )
            for number, text in new_messages(prompt).items()
            if text in self.remarks
            for matter in self.remarks[text].matters
        ]
        for tracked in re.findall(r'^Tracked: "(.*)"', prompt.words, re.MULTILINE):
            self.ledger.events["tries to open what a reminder tracks"] += 1
            calls.append(opening(tracked, "tomorrow 12:00"))
        own = re.findall(r"^\w+ [\d:]+ Skippy, following up.* (\d+)\?", prompt.words, re.MULTILINE)
        for number in map(int, own):
            self.ledger.events["tries to open his own nudge"] += 1
            again = self.ledger.matters[number].owed
            calls += [
                opening(again, "tomorrow 12:00"),
                opening("Chase it", "tomorrow 12:00", message=0),
            ]
        return calls or ("nothing", {})
