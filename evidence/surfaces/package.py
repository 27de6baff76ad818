"""Whether what runs is what the package installed, with the front end that was built."""

import hashlib
import os
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from screens.app import App
from screens.window import Window
from voice_latency.footprint import tree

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


def is_running(package: Path, app: App) -> bool:
    """The window's process is the installed file, and that is the package's, byte for byte."""
    installed = INSTALLED / "skippy-app"
    programs = [Path(f"/proc/{pid}/exe") for pid in tree(app.launcher.process.pid)]
    running = [program for program in programs if program.resolve().name == installed.name]
    files = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", package])
    packaged = subprocess.check_output(
        ["tar", "-xO", "--wildcards", "*bin/skippy-app"], input=files
    )
    return [(it.resolve(), it.read_bytes()) for it in running] == [(installed, packaged)]


def built_assets() -> dict[str, str]:
    return {f"/assets/{it.name}": digest(it.read_bytes()) for it in sorted(BUILT.glob("assets/*"))}


def has_built_assets(window: Window) -> bool:
    """Each is served with its own hash, and the page runs no other."""
    built = built_assets()
    served = [digest(bytes(it)) for it in window.driver.execute_async_script(FETCH, list(built))]
    scripts = {urlsplit(str(it.get_property("src"))).path for it in window.select("script[src]")}
    return served == list(built.values()) and bool(scripts) and scripts <= built.keys()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
