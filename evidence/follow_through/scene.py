"""A household on a simulated clock, with a scripted model."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from functools import cache
from pathlib import Path
from typing import Any

from doors.model import Answer, Prompt, Rule
from doors.slack.service import Slack
from doors.waiting import until
from ear.assistant import SKIPPY, AssistantError, household, run
from follow_through.clock import Clock
from follow_through.reads import idle, read_of
from follow_through.store import Store, from_micros, micros
from hand_offs.house import House, moved_in
from household import Server

# A Friday. New York's clocks change on the 8th, and London's on the 29th.
START = datetime(2037, 3, 6, 12, tzinfo=timezone.utc)


class Scene:
    def __init__(self, house: House, clock: Clock) -> None:
        self.house, self.clock, self.model = house, clock, house.model
        self.store = Store(house.env)
        self.tokens: dict[str, str] = {}
        self.model.rule, self.model.takes_reads = idle, True

    @property
    def owner(self) -> Server:
        return self.house.server

    def person(self, name: str) -> Server:
        """Their way in, until the next restart."""
        if name not in self.tokens:
            self.tokens[name] = self.owner.as_person(name).token
        return replace(self.owner, token=self.tokens[name])

    def open_slack(self) -> Slack:
        slack = self.house.open(Slack())
        self.jump(self.clock.now())
        return slack

    def follow(self, **changes: object) -> None:
        settings = self.owner.get("/api/settings")["settings"]["followThrough"]
        self.house.settle(followThrough=settings | changes)

    def answers(self, read: str, answer: Answer | Rule) -> None:
        """From now on, the model gives that read this answer."""
        otherwise = self.model.rule

        def rule(prompt: Prompt) -> Answer:
            step = answer if read_of(prompt) == read else otherwise
            return step(prompt) if callable(step) else step

        self.model.rule = rule

    def asked(self, read: str) -> list[Prompt]:
        return [prompt for prompt in list(self.model.prompts) if read_of(prompt) == read]

    def view(self, part: str, name: str = "owner") -> Any:
        return self.person(name).get("/api/follow-through")[part]

    def write(self, action: str, name: str = "owner", **fields: object) -> Any:
        return self.person(name).post("/api/follow-through-write", {"action": action, **fields})

    def jump(self, to: datetime) -> None:
        self.clock.jump(to)
        for door in self.house.connections:
            if isinstance(door, Slack):
                door.workspace.last_us = max(door.workspace.last_us, micros(self.clock.now()))

    def pulse(self) -> None:
        self.owner.post("/api/pulse", None)

    def catch_up(self) -> None:
        """Waits until every job that is due is done or put off, and the post has been tried."""

        def waiting() -> list[str]:
            due = """SELECT kind FROM jobs WHERE due_at <= ?
                     UNION ALL SELECT 'a parcel' FROM parcels
                               GROUP BY destination HAVING max(attempts) = 0
                     UNION ALL SELECT 'a letter' FROM letters WHERE body NOT NULL"""
            return self.store.read(due, micros(self.clock.now()))

        if waiting():
            self.pulse()
            try:
                until(lambda: not waiting(), "the jobs that are due")
            except AssistantError as error:
                raise AssistantError(f"{error} At {self.clock.now()}: {waiting()}") from None

    def next_job(self, *but: str) -> datetime | None:
        """An alert that nothing takes is tried hourly for ever, so that is left out."""
        sql = "SELECT min(due_at) FROM jobs WHERE kind NOT IN (SELECT value FROM json_each(?))"
        [due] = self.store.read(sql, json.dumps(["delivery", *but]))
        return due and from_micros(due)

    def wait(self, **span: float) -> None:
        """Lets that time pass, stopping for each job."""
        end = self.clock.now() + timedelta(**span)
        while (due := self.next_job()) and due < end:
            self.jump(due)
            self.catch_up()
        self.jump(end)
        self.catch_up()


@cache
def fetch_models(skippy: Path) -> None:
    """On the real clock, since no certificate would be valid on the other."""
    line = {"conversationId": "a", "at": "2026-01-01T12:00:00Z", "role": "user", "text": "Hello"}
    with household() as env, tempfile.NamedTemporaryFile("w") as file:
        print(json.dumps(line), file=file, flush=True)
        run([skippy, "import", file.name], env)


@contextmanager
def scene(skippy: Path = SKIPPY) -> Iterator[Scene]:
    """The machine's zone is UTC."""
    fetch_models(skippy)
    with tempfile.TemporaryDirectory() as folder:
        clock = Clock(Path(folder, "offset"), START)
        with moved_in(skippy, **clock.env) as house:
            yield Scene(house, clock)
