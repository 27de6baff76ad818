"""The line between Skippy and Dovecot, which can be watched and cut."""

import asyncio
import re
import time
from contextlib import suppress

from doors.background import HOST
from doors.door import Door


class Relay:
    def __init__(self, door: Door, dovecot_port: int) -> None:
        self.door, self.dovecot_port = door, dovecot_port
        self.lines: set[asyncio.StreamWriter] = set()

    async def carry(self, asks: asyncio.StreamReader, skippy: asyncio.StreamWriter) -> None:
        answers, dovecot = await asyncio.open_connection(HOST, self.dovecot_port)
        self.lines.add(skippy)
        # Python 3.11 logs a traceback for a handler that ends as cancelled.
        with suppress(asyncio.CancelledError):
            await asyncio.gather(self.pour(asks, dovecot), self.pour(answers, skippy))
        self.lines.discard(skippy)

    async def pour(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        try:
            with suppress(ConnectionError):
                while piece := await source.read(2**16):
                    # Dovecot holds this news for half a second, which is none of Skippy's time.
                    if re.match(rb"\* \d+ EXISTS", piece) and not self.door.delivered_at:
                        self.door.delivered_at = time.monotonic()
                    sink.write(piece)
                    await sink.drain()
        finally:
            sink.close()

    async def drop(self) -> None:
        for line in self.lines:
            line.transport.abort()
