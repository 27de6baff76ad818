"""A turn on each door, beside the same turn through `POST /api/chat`."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from doors.connecting import open_door
from doors.door import Door
from doors.fakes import FAKES
from doors.model import Puppet
from doors.whatsapp import rules
from finding import Figures, Finding, note
from household import Server, served

MAX_ADDED_MS = 100
# Any faster, and the time would be that of WhatsApp's rate limit.
ROUND_S = 63 / rules.OTHER_CALLS
# For the indexer and the post office to finish with the turn before.
REST_S = 0.3


def measure(skippy: Path, count: int) -> Finding:
    with ExitStack() as stack:
        doors = {name: stack.enter_context(fake()) for name, fake in FAKES.items()}
        server = stack.enter_context(served(skippy, stack.enter_context(Puppet()).env))
        for door in doors.values():
            open_door(server, door.account)
        # The first round loads the embedding model and opens connections, and is not counted.
        rounds = [one_round(server, doors, number) for number in range(1 + count)][1:]
    times = {name: [each[name] for each in rounds] for name in doors}
    return judge(times, [refusal for door in doors.values() for refusal in door.refusals])


def judge(times: dict[str, list[dict[str, float]]], refusals: list[str]) -> Finding:
    """`times` has each door's turns, with the milliseconds by `door` and by `chat`."""
    turns = max(map(len, times.values()), default=0)
    figures = {name: summary(pairs) for name, pairs in times.items() if pairs}
    targets = {
        f"{name} adds under {MAX_ADDED_MS} ms": (
            0 < len(times.get(name, [])) == turns and figures[name]["added_ms"] < MAX_ADDED_MS
        )
        for name in FAKES
    }
    targets["no fake refused a request"] = not refusals
    return Finding({"turns": turns} | figures, targets, sum(map(len, times.values())))


def one_round(server: Server, doors: dict[str, Door], number: int) -> dict[str, dict[str, float]]:
    began, line = time.monotonic(), f"Name a fruit for day {number}"
    times: dict[str, dict[str, float]] = {name: {} for name in doors}
    for name, door in doors.items():
        ways: list[tuple[str, Callable[[], float]]] = [
            ("door", partial(by_door, door, line)),
            ("chat", partial(by_chat, server, name, line)),
        ]
        for way, take in ways if number % 2 else ways[::-1]:
            time.sleep(REST_S)
            times[name][way] = round(1000 * take(), 1)
    note(times)
    time.sleep(max(0, began + ROUND_S - time.monotonic()))
    return times


def by_door(door: Door, line: str) -> float:
    return door.account.owner.ask(line).at - door.delivered_at


def by_chat(server: Server, conversation: str, line: str) -> float:
    began = time.monotonic()
    server.chat(line, conversation)
    return time.monotonic() - began


def summary(pairs: list[dict[str, float]]) -> Figures:
    door, chat = (median(pair[way] for pair in pairs) for way in ("door", "chat"))
    return {
        "door_ms": round(door, 1),
        "chat_ms": round(chat, 1),
        "added_ms": round(door - chat, 1),
        "slowest_door_ms": max(pair["door"] for pair in pairs),
    }
