"""What the package installed and what runs, and the front end as built and as served."""

import hashlib
import os
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from processes import tree
from screens.app import App
from screens.window import Window

INSTALLED = Path("/usr/bin")
BUILT = Path(__file__).parents[2] / "ui/dist"
FETCH = """
const [paths, done] = arguments;
const bytes = async (path) => [...new Uint8Array(await (await fetch(path)).arrayBuffer())];
Promise.all(paths.map(bytes)).then(done, () => done([]));
"""


def install(package: Path) -> None:
    as_root = [] if os.getuid() == 0 else ["sudo"]
    command = [*as_root, "apt-get", "install", "-y", "-qq", "--reinstall", str(package.resolve())]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def packaged_app(package: Path) -> dict[str, str]:
    """Where the package puts the app, and its digest."""
    files = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", package])
    packaged = subprocess.check_output(
        ["tar", "-xO", "--wildcards", "*bin/skippy-app"], input=files
    )
    return {"path": str(INSTALLED / "skippy-app"), "digest": digest(packaged)}


def running_apps(app: App) -> list[dict[str, str]]:
    """The same, of each process of that name behind the window."""
    programs = [Path(f"/proc/{pid}/exe") for pid in tree(app.launcher.process.pid)]
    return [
        {"path": str(program.resolve()), "digest": digest(program.read_bytes())}
        for program in programs
        if program.resolve().name == "skippy-app"
    ]


def built_assets() -> dict[str, str]:
    return {f"/assets/{it.name}": digest(it.read_bytes()) for it in sorted(BUILT.glob("assets/*"))}


def served_assets(window: Window) -> dict[str, str]:
    """What the page is given when it asks for each of those that were built."""
    paths = list(built_assets())
    served = window.driver.execute_async_script(FETCH, paths)
    return {path: digest(bytes(it)) for path, it in zip(paths, served, strict=False)}


def scripts(window: Window) -> list[str]:
    return [urlsplit(str(it.get_property("src"))).path for it in window.select("script[src]")]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
