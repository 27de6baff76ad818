"""The soak itself. It runs in a process of its own, which has the small disk."""

import json
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from doors.connecting import Json
from ear.assistant import household
from endurance import speech
from endurance.clients import Client
from endurance.soak import ledger, plan
from endurance.soak.asking import Asker
from endurance.soak.havoc import Havoc
from endurance.soak.keeper import Keeper
from endurance.soak.model import FaultyModel
from endurance.soak.plan import Turn
from endurance.soak.post import DOORS, Post
from finding import note
from household import Server

# A door that has been turned away waits for up to a minute before it tries again.
STUCK_S = 150
RECORDED_AT_ONCE = 3


class Soak:
    def __init__(self, stack: ExitStack, skippy: Path, disk: Path, count: int) -> None:
        self.disk, self.home, self.turns = disk, disk / "home", plan.turns(count)
        self.recordings = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        spoken = [turn for turn in self.turns if turn.door == "voice"]
        with ThreadPoolExecutor(RECORDED_AT_ONCE) as pool:
            list(pool.map(lambda it: speech.record(skippy, it.words, self.recording(it)), spoken))
        self.model = stack.enter_context(FaultyModel(self.turns))
        env = stack.enter_context(household()) | self.model.env | {"SKIPPY_HOME": str(self.home)}
        self.keeper = Keeper(skippy, env | {"TZ": "UTC", "ALSA_CONFIG_PATH": "/dev/null"})
        stack.enter_context(self.keeper.running)
        self.keeper.start()
        owner = Server(skippy, self.keeper.env, self.keeper.url).as_person("owner")
        for name in plan.TYPISTS[1:]:
            owner.post("/api/people", {"name": name})
        self.people = {name: owner.as_person(name) for name in plan.TYPISTS}
        self.post, self.asker = Post(stack, owner), Asker()

    def observe(self) -> Json:
        began = time.monotonic()
        havoc = self.talk()
        self.drain()
        # Each door reads again what it may have missed, which must bring no second answer.
        self.keeper.kill()
        self.keeper.start()
        settle(self.post.unconnected)
        self.drain()
        alerts = {name: it.get("/api/inbox")["alerts"] for name, it in self.people.items()}
        self.keeper.kill()
        return self.account(alerts) | {
            "seconds": round(time.monotonic() - began),
            "faults_made": havoc.made + self.model.struck(),
            "faults_struck": havoc.struck + self.model.struck(),
            "failures_met": Counter(self.asker.codes),
            "crashes": self.keeper.crashes,
        }

    def talk(self) -> Havoc:
        lanes: dict[tuple[str, str], list[Turn]] = defaultdict(list)
        for turn in self.turns:
            lanes[turn.door, turn.person].append(turn)
        began = time.monotonic()

        def follow(lane: list[Turn]) -> None:
            for turn in lane:
                time.sleep(max(began + turn.at_s - time.monotonic(), 0))
                self.take(turn)
                if turn.door not in DOORS and turn.nonce not in self.asker.told:
                    return  # It has waited minutes in vain, and so would each of the rest.

        with ThreadPoolExecutor(len(lanes)) as pool:
            talking = {way: pool.submit(follow, lane) for way, lane in lanes.items()}
            # On a slow machine a call outlasts the calm between kills, and would never end.
            typing = [lane for (door, _), lane in talking.items() if door != "voice"]
            havoc = Havoc(
                self.keeper,
                self.model,
                self.disk,
                is_over=lambda: all(lane.done() for lane in typing),
                refusals=lambda: self.asker.codes.count("diskFull"),
            )
            havoc.wreak(self.turns[-1].at_s)
            self.keeper.revive()
        for lane in talking.values():
            lane.result()
        return havoc

    def take(self, turn: Turn) -> None:
        if turn.door == "hub":
            token = self.people[turn.person].token
            self.asker.type(Client(turn.person, self.keeper.url, token), turn)
        elif turn.door == "socket":
            self.asker.type(Client(turn.person, self.home), turn)
        elif turn.door == "voice":
            self.asker.speak(Client(turn.person, self.home), turn, self.recording(turn))
        else:
            self.post.send(turn)

    def recording(self, turn: Turn) -> Path:
        return self.recordings / f"{turn.nonce}.wav"

    def drain(self) -> None:
        posted = {turn.nonce for turn in self.turns if turn.door in DOORS}
        settle(
            lambda: (
                len(posted - ledger.tally(self.home, ledger.WORDS).keys())
                + ledger.unfinished(self.home)
            )
        )

    def account(self, alerts: dict[str, list[Json]]) -> Json:
        failed = ledger.failed(self.home)
        told, strays = self.post.told(self.turns, failed, alerts)
        told |= self.asker.told
        words, items, receipts = (
            ledger.tally(self.home, query)
            for query in (ledger.WORDS, ledger.ITEMS, ledger.RECEIPTS)
        )
        return {
            "turns": [
                {
                    "nonce": turn.nonce,
                    "door": turn.door,
                    "writes": turn.writes,
                    "fault": turn.fault,
                    "told": told.get(turn.nonce, []),
                    "recorded": words[turn.nonce],
                    "failed": turn.nonce in failed,
                    "items": items[turn.nonce],
                    "receipts": receipts[turn.nonce],
                }
                for turn in self.turns
            ],
            "strays": strays,
            "damage": [problem for (problem,) in ledger.rows(self.home, ledger.DAMAGE)],
        }


def settle(left: Callable[[], int]) -> None:
    """Waits until nothing is left, or until it has long stopped getting less."""
    least, since = left(), time.monotonic()
    while least and time.monotonic() < since + STUCK_S:
        time.sleep(0.5)
        if (now := left()) < least:
            least, since = now, time.monotonic()
    if least:
        note(f"gave up waiting for {least} things")


if __name__ == "__main__":
    skippy, disk, count = sys.argv[1:]
    with ExitStack() as stack:
        print(json.dumps(Soak(stack, Path(skippy), Path(disk), int(count)).observe()))
