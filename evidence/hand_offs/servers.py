"""Two of the MCP project's own servers, one over stdio and one over HTTP."""

import os
import random
import shutil
from dataclasses import dataclass
from pathlib import Path

from doors.background import HOST, free_port, listens
from doors.waiting import until
from ear.assistant import ROOT, AssistantError, run, running
from finding import Finding
from hand_offs import island
from hand_offs.agent import REPORT
from hand_offs.house import House, moved_in
from hand_offs.plugs import Plug

RELEASE = "2026.8.31"
PACKAGES = [f"@modelcontextprotocol/server-{name}" for name in ("filesystem", "everything")]
FOLDER = ROOT / "target/mcp-servers" / RELEASE


@dataclass
class Files:
    """The server on stdio."""

    # Each tool's class, as it was when first connected.
    classes: dict[str, str]
    nonce: str
    # What the model got back for the file with the nonce, and for one that is not there.
    read: str
    missing: str
    # The text of the file that was to be written, if it was there.
    before_the_tap: str | None
    after_the_tap: str | None


@dataclass
class Sums:
    """The server on HTTP. It is asked for a + b while unclassed, and a + a as a reading tool."""

    classes: dict[str, str]
    a: int
    b: int
    before_the_tap: str
    receipts: list[str]
    doubled: str


def measure(skippy: Path) -> Finding:
    """The HTTP server listens on every address, so it is given a network of its own."""
    if not shutil.which("npm"):
        raise AssistantError("The MCP servers need Node and npm.")
    if not (FOLDER / "node_modules/.package-lock.json").exists():
        pinned = [f"{package}@{RELEASE}" for package in PACKAGES]
        run(["npm", "install", "--ignore-scripts", "--prefix", FOLDER, *pinned], os.environ)
    return island.visit(use_both, skippy)


def use_both(skippy: Path) -> Finding:
    with moved_in(skippy) as house:
        return judge(over_stdio(house), over_http(house))


def judge(files: Files, sums: Sums) -> Finding:
    tools = dict(zip(PACKAGES, (len(files.classes), len(sums.classes)), strict=True))
    total = str(sums.a + sums.b)
    targets = {
        "stdio: every tool needs a tap at first": set(files.classes.values()) == {"tap"},
        "stdio: a reading tool brings back a file's nonce": files.nonce in files.read,
        "stdio: a tool's failure is passed on": (
            files.missing.startswith("Error") and "ENOENT" in files.missing
        ),
        "stdio: a file is written only after the tap": (
            (files.before_the_tap, files.after_the_tap) == (None, files.nonce)
        ),
        "HTTP: an unclassed tool answers only after the tap": (
            total not in sums.before_the_tap and [total in it for it in sums.receipts] == [True]
        ),
        "HTTP: a reading tool answers at once": str(2 * sums.a) in sums.doubled,
    }
    return Finding({"release": RELEASE, "tools": tools}, targets, sum(map(bool, tools.values())))


def command(package: str, *arguments: str) -> list[str]:
    return ["node", str(FOLDER / "node_modules" / package / "dist/index.js"), *arguments]


def over_stdio(house: House) -> Files:
    program = command(PACKAGES[0], str(house.project))
    plug = Plug(house, {"kind": "mcpProgram", "name": "Files", "command": program})
    classes = plug.classes()
    plug.classify("read_text_file", "reads")
    nonce, note = house.hide(), house.project / "note.txt"
    read = house.call("files__read_text_file", path=str(house.project / REPORT))
    missing = house.call("files__read_text_file", path=str(note))
    house.call("files__write_file", path=str(note), content=nonce)
    before = text_of(note)
    house.tap()
    return Files(classes, nonce, read, missing, before, text_of(note))


def text_of(file: Path) -> str | None:
    return file.read_text() if file.exists() else None


def over_http(house: House) -> Sums:
    port, (a, b) = free_port(), random.sample(range(10**5, 10**6), 2)
    env = {"PATH": os.environ["PATH"], "PORT": str(port)}
    with running(command(PACKAGES[1], "streamableHttp"), env):
        until(lambda: listens(port), "the MCP server to listen")
        url = f"http://{HOST}:{port}/mcp"
        plug = Plug(house, {"kind": "mcpHttp", "name": "Everything", "url": url})
        asked = house.call("everything__get-sum", a=a, b=b)
        tapped = [receipt["summary"] for receipt in house.tap()]
        plug.classify("get-sum", "reads")
        doubled = house.call("everything__get-sum", a=a, b=a)
        return Sums(plug.classes(), a, b, asked, tapped, doubled)
