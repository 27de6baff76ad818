"""Resident memory with every door and calendar connected, before any turn has loaded a model."""

import time
from contextlib import ExitStack
from pathlib import Path

from doors.calendars.google import Google
from doors.calendars.radicale import Radicale
from doors.calendars.subscription import Feed
from doors.connecting import await_health, connect, health, open_door
from doors.fakes import FAKES
from doors.model import Puppet
from finding import Finding
from household import served
from processes import resident_mb

MAX_MB = 60
IDLE_S = 30
CONNECTIONS = [*FAKES, "caldav", "subscription", "google"]


def measure(skippy: Path) -> Finding:
    with ExitStack() as stack:
        doors = [stack.enter_context(fake()) for fake in FAKES.values()]
        radicale, feed = stack.enter_context(Radicale()), stack.enter_context(Feed())
        google = stack.enter_context(Google(radicale))
        server = stack.enter_context(served(skippy, stack.enter_context(Puppet()).env))
        assert server.pid
        bare = resident_mb(server.pid)
        connections = [open_door(server, door.account) for door in doors]
        calendars = radicale.calendar().connection, feed.connection, google.connection
        connections += [connect(server, calendar) for calendar in calendars]
        google.sign_in(await_health(server, connections[-1], "signIn")["url"])
        time.sleep(IDLE_S)
        resident = resident_mb(server.pid)
        states = [health(server, connection)["state"] for connection in connections]
    return judge(dict(zip(CONNECTIONS, states, strict=True)), resident, bare)


def judge(states: dict[str, str], resident: float, bare: float) -> Finding:
    figures = {"connections": len(states), "idle_seconds": IDLE_S}
    return Finding(
        figures | {"resident_mb": resident, "with_no_door_mb": bare},
        {
            "every connection is up": all(states.get(name) == "connected" for name in CONNECTIONS),
            # A process that has died holds no memory at all.
            f"Skippy idles under {MAX_MB} MB": 0 < resident < MAX_MB,
        },
        len(states),
    )
