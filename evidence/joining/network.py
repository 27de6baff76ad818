"""Two hosts of their own on this machine, and a wire that delays and loses packets. It needs root.

The packets are IP's own, so it is the kernel's TCP that waits, sends again and gives up.
"""

import ctypes
import fcntl
import os
import queue
import random
import select
import struct
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

NEAR, FAR = "10.213.47.1", "10.213.47.2"
TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x1, 0x1000
CLONE_NEWNET = 0x40000000
SEED = 5


@dataclass
class Wire:
    namespace: str
    round_trip_s: float = 0
    loss: float = 0
    down_until: float = 0
    carried: int = 0
    lost: int = 0
    is_open: bool = True

    @property
    def afar(self) -> list[str]:
        """Goes before a command, to run it on the second host."""
        return ["ip", "netns", "exec", self.namespace]

    def cut(self, seconds: float) -> None:
        """Neither end is told."""
        self.down_until = time.monotonic() + seconds

    def carry(self, source: int, target: int, dice: random.Random) -> None:
        on_the_way: queue.SimpleQueue[tuple[float, bytes] | None] = queue.SimpleQueue()
        arriving = threading.Thread(target=deliver, args=(on_the_way, target))
        arriving.start()
        while self.is_open:
            if not select.select([source], [], [], 0.2)[0]:
                continue
            packet, now = os.read(source, 2048), time.monotonic()
            if now < self.down_until or dice.random() < self.loss:
                self.lost += 1
            else:
                self.carried += 1
                on_the_way.put((now + self.round_trip_s / 2, packet))
        on_the_way.put(None)
        arriving.join()


def deliver(packets: "queue.SimpleQueue[tuple[float, bytes] | None]", target: int) -> None:
    for due, packet in iter(packets.get, None):
        time.sleep(max(0, due - time.monotonic()))
        with suppress(OSError):
            os.write(target, packet)


@contextmanager
def wired() -> Iterator[Wire]:
    """Meanwhile this thread, and all that it starts, is on the first host."""
    wire = Wire(f"skippy{os.getpid()}")
    names = near, far = f"near{os.getpid()}", f"far{os.getpid()}"
    with ExitStack() as undo:
        undo.enter_context(apart())
        ip(f"netns add {wire.namespace}")
        undo.callback(ip, f"netns delete {wire.namespace}")
        ends = [os.open("/dev/net/tun", os.O_RDWR) for _ in names]
        for end, name in zip(ends, names, strict=True):
            undo.callback(os.close, end)
            fcntl.ioctl(end, TUNSETIFF, struct.pack("16sH", name.encode(), IFF_TUN | IFF_NO_PI))
        ip(f"link set {far} netns {wire.namespace}")
        for host, name, address in [("", near, NEAR), (f"-n {wire.namespace}", far, FAR)]:
            ip(f"{host} address add {address}/30 dev {name}")
            ip(f"{host} link set {name} up")
        for index, way in enumerate([ends, ends[::-1]]):
            carrier = threading.Thread(target=wire.carry, args=(*way, random.Random(SEED + index)))
            carrier.start()
            undo.callback(carrier.join)
        undo.callback(setattr, wire, "is_open", False)
        yield wire


@contextmanager
def apart() -> Iterator[None]:
    """A network namespace with nothing but loopback, so the machine's own network is left alone."""
    libc = ctypes.CDLL(None)
    with Path("/proc/thread-self/ns/net").open() as before:
        if libc.unshare(CLONE_NEWNET):
            raise PermissionError("Two hosts need root. Run this with sudo.")
        try:
            ip("link set lo up")
            yield
        finally:
            libc.setns(before.fileno(), CLONE_NEWNET)


def ip(command: str) -> None:
    subprocess.run(["ip", *command.split()], check=True)
