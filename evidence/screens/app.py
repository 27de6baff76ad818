"""Skippy's real window on a screen of its own, driven through WebKitWebDriver."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from selenium.webdriver.common.options import ArgOptions

from ear.assistant import SKIPPY, Assistant, running
from screens.driver import driving
from screens.window import PATIENCE_S, Window

APP = SKIPPY.with_name("skippy-app")


@dataclass
class App(Window):
    display: str
    # The app is among its descendants.
    launcher: Assistant
    # Lists what the app has asked the desktop to open.
    opened: Path


@contextmanager
def launched(env: Mapping[str, str], app: Path = APP, flags: Sequence[str] = ()) -> Iterator[App]:
    """The app on a desktop that lives in the household's folder."""
    desktop = Path(env["SKIPPY_HOME"], "desktop")
    downloads, opener = desktop / "Downloads", desktop / "xdg-open"
    downloads.mkdir(parents=True, exist_ok=True)
    (desktop / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"\n')
    opener.write_text('#!/bin/sh\necho "$1" >>"$0.log"\n')
    opener.chmod(0o700)
    options = ArgOptions()
    options.set_capability("webkitgtk:browserOptions", {"binary": str(app), "args": list(flags)})

    with screen(env) as display:
        env = {
            **env,
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "PATH": f"{desktop}:{env['PATH']}",
            "TAURI_WEBVIEW_AUTOMATION": "true",
            "XDG_CONFIG_HOME": str(desktop),
            "XDG_DATA_HOME": str(desktop),
            "XDG_SESSION_TYPE": "x11",
        }
        with driving(["dbus-run-session", "WebKitWebDriver"], options, env) as (driver, launcher):
            yield App(driver, downloads, display, launcher, opener.with_suffix(".log"))


@contextmanager
def opened(env: Mapping[str, str], app: Path = APP) -> Iterator[App]:
    """The window of a new household, past its first-run page."""
    with launched(env, app) as window:
        window.click("first-run-skip")
        window.find("talk")
        yield window


@contextmanager
def screen(env: Mapping[str, str]) -> Iterator[str]:
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with running(xvfb, env) as server:
        if not server.wait_until(server.lines, PATIENCE_S):
            raise server.error("got no screen")
        yield f":{server.lines()[0]}"
