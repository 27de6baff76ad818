"""Two of the MCP project's own servers, one over stdio and one over HTTP."""

import os
import random
import shutil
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
        (files, by_stdio), (everything, by_http) = over_stdio(house), over_http(house)
        tools = dict(zip(PACKAGES, (len(files.classes()), len(everything.classes())), strict=True))
    return Finding({"release": RELEASE, "tools": tools}, by_stdio | by_http)


def command(package: str, *arguments: str) -> list[str]:
    return ["node", str(FOLDER / "node_modules" / package / "dist/index.js"), *arguments]


def over_stdio(house: House) -> tuple[Plug, dict[str, bool]]:
    program = command(PACKAGES[0], str(house.project))
    plug = Plug(house, {"kind": "mcpProgram", "name": "Files", "command": program})
    unclassed = set(plug.classes().values()) == {"tap"}
    plug.classify("read_text_file", "reads")
    nonce, note = house.hide(), house.project / "note.txt"
    read = house.call("files__read_text_file", path=str(house.project / REPORT))
    missing = house.call("files__read_text_file", path=str(note))
    house.call("files__write_file", path=str(note), content=nonce)
    waited = not note.exists()
    house.tap()
    return plug, {
        "stdio: every tool needs a tap at first": unclassed,
        "stdio: a reading tool brings back a file's nonce": nonce in read,
        "stdio: a tool's failure is passed on": missing.startswith("Error") and "ENOENT" in missing,
        "stdio: a file is written only after the tap": (
            waited and note.exists() and note.read_text() == nonce
        ),
    }


def over_http(house: House) -> tuple[Plug, dict[str, bool]]:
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
    return plug, {
        "HTTP: an unclassed tool answers only after the tap": (
            str(a + b) not in asked and [str(a + b) in summary for summary in tapped] == [True]
        ),
        "HTTP: a reading tool answers at once": str(a + a) in doubled,
    }
