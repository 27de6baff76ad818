"""A loopback server on a thread of its own, so that its callers need not be async."""

import asyncio
import socket
import threading
from collections.abc import Coroutine
from contextlib import ExitStack
from typing import Any, TypeVar

from aiohttp import web

T = TypeVar("T")
Self = TypeVar("Self", bound="Background")

HOST = "127.0.0.1"
MAX_BODY = 100_000_000


class Background:
    """It serves until its `with` block ends."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        thread.start()
        self.ending = ExitStack()
        self.ending.callback(self.loop.close)
        self.ending.callback(thread.join)
        self.ending.callback(self.loop.call_soon_threadsafe, self.loop.stop)
        self.ending.callback(lambda: self.run(cancel_the_rest()))

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.ending.close()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    def serve(self, *routes: web.RouteDef, host: str = HOST) -> str:
        """Gives the origin."""

        async def start() -> web.AppRunner:
            app = web.Application(client_max_size=MAX_BODY)
            app.add_routes(routes)
            runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
            await runner.setup()
            await web.TCPSite(runner, host, 0).start()
            return runner

        runner = self.run(start())
        self.ending.callback(lambda: self.run(runner.cleanup()))
        return f"http://{host}:{runner.addresses[0][1]}"


async def cancel_the_rest() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


def cut(request: web.Request) -> web.Response:
    """Ends the connection, so that the response goes nowhere."""
    if request.transport:
        request.transport.abort()
    return web.Response()


def free_port() -> int:
    """For a program that cannot be given port 0."""
    with socket.create_server((HOST, 0)) as taken:
        return int(taken.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
