"""Kills and spells of a full disk, for as long as people are still writing."""

import itertools
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from endurance.soak import disk
from endurance.soak.keeper import Keeper
from endurance.soak.model import LONGEST_STEP_S, FaultyModel
from endurance.soak.plan import DOORS, SEED
from finding import note

LONGEST_CALM_S = 18
# The log has room of its own, so a full disk takes a while to be felt.
LONGEST_FILLING_S = 20
LONGEST_AIM_S = 12


@dataclass
class Havoc:
    keeper: Keeper
    model: FaultyModel
    disk: Path
    is_over: Callable[[], bool]
    # How many times a client has been told that the disk is full.
    refusals: Callable[[], int]
    chance: random.Random = field(default_factory=lambda: random.Random(SEED))
    made: Counter[str] = field(default_factory=Counter)
    # Those of them that met a turn in flight.
    struck: Counter[str] = field(default_factory=Counter)

    def wreak(self, planned_s: float) -> None:
        calm_s = min(LONGEST_CALM_S, planned_s / 6)
        doors = itertools.cycle(DOORS)
        acts: list[Callable[[], None]] = [
            lambda: self.kill_in_a_turn(next(doors)),
            self.fill_the_disk,
            self.kill,
            lambda: self.kill_in_a_turn(next(doors)),
        ]
        for act in itertools.cycle(acts):
            self.wait(self.chance.uniform(calm_s / 3, calm_s))
            if self.is_over():
                return
            self.keeper.revive()
            act()

    def kill(self, disk_is_full: bool = False) -> None:
        in_flight = list(self.model.in_flight)
        self.keeper.kill()
        self.count("kill", bool(in_flight))
        note(f"killed, with turns at the model from {in_flight}")
        self.keeper.start(disk_is_full)

    def kill_in_a_turn(self, door: str) -> None:
        """Chance alone would seldom hit a slow door, or the moment at which its reply leaves."""
        self.wait(LONGEST_AIM_S, lambda: door in self.model.in_flight)
        if self.struck["kill"]:
            time.sleep(self.chance.uniform(0, 2 * LONGEST_STEP_S))
        self.kill()

    def fill_the_disk(self) -> None:
        before = self.refusals()

        def is_felt() -> bool:
            disk.fill(self.disk)
            return self.refusals() > before

        self.wait(LONGEST_FILLING_S, is_felt)
        self.count("full disk", is_felt())
        note(f"the disk is full, and {self.refusals() - before} turns have been told so")
        if self.made["full disk"] % 2 == 0:
            self.kill(disk_is_full=True)
        self.wait(self.chance.uniform(1, 4), lambda: disk.fill(self.disk))
        disk.make_room(self.disk)
        self.keeper.revive()

    def count(self, fault: str, has_struck: bool) -> None:
        self.made[fault] += 1
        self.struck[fault] += has_struck

    def wait(self, seconds: float, is_done: Callable[[], bool | None] = lambda: False) -> None:
        deadline = time.monotonic() + seconds
        while not is_done() and not self.is_over() and time.monotonic() < deadline:
            time.sleep(0.005)
