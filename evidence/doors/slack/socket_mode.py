"""Socket Mode: single-use URLs, and envelopes that come again until they are acknowledged."""

import asyncio
import time
import uuid
from contextlib import suppress

from aiohttp import WSMsgType, web

from doors.background import cut
from doors.connecting import Json
from doors.door import Door
from doors.slack.workspace import BOT, TEAM

ACKNOWLEDGE_S = 3
RETRIES = 3


class SocketMode:
    def __init__(self, door: Door) -> None:
        self.door = door
        self.tickets: set[str] = set()
        self.open: list[tuple[web.WebSocketResponse, web.Request]] = []
        self.unacknowledged: set[str] = set()
        self.connections = 0

    def ticket(self) -> str:
        ticket = uuid.uuid4().hex
        self.tickets.add(ticket)
        return ticket

    async def accept(self, request: web.Request) -> web.StreamResponse:
        if request.query.get("ticket") not in self.tickets:
            self.door.refusals.append("a socket's URL was used twice, or made up")
            raise web.HTTPUnauthorized
        self.tickets.remove(request.query["ticket"])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.open.append((socket, request))
        try:
            await socket.send_json({"type": "hello", "num_connections": len(self.open)})
            self.connections += 1
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    self.unacknowledged.discard(frame.json()["envelope_id"])
        finally:
            self.open.remove((socket, request))
        return socket

    def announce(self, event: Json) -> None:
        """With no socket open, the event is lost and only the history has it."""
        if self.open:
            id = str(uuid.uuid4())
            self.unacknowledged.add(id)
            asyncio.run_coroutine_threadsafe(self.deliver(id, event), self.door.loop)

    async def deliver(self, id: str, event: Json) -> None:
        payload = {"type": "event_callback", "event_id": f"Ev{id[:8]}", "team_id": TEAM}
        envelope = {"type": "events_api", "envelope_id": id, "payload": payload | {"event": event}}
        if event.get("user") != BOT:
            self.door.delivered_at = time.monotonic()
        for attempt in range(1 + RETRIES):
            retry = {"retry_attempt": attempt, "retry_reason": "timeout" if attempt else ""}
            await self.send(envelope | retry)
            await asyncio.sleep(ACKNOWLEDGE_S)
            if id not in self.unacknowledged:
                return

    async def send(self, frame: Json) -> None:
        with suppress(IndexError, ConnectionError):
            await self.open[-1][0].send_json(frame)

    async def drop(self) -> None:
        for _, request in self.open:
            cut(request)
