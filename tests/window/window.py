"""Skippy's real window on a screen of its own, driven through WebKitWebDriver."""

import re
import socket
from contextlib import contextmanager, suppress

from selenium.common.exceptions import StaleElementReferenceException, WebDriverException
from selenium.webdriver import Remote
from selenium.webdriver.common.by import By
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait

from ear.assistant import SKIPPY, START_S, running

APP = SKIPPY.with_name("skippy-app")
PATIENCE_S = 120


class Window:
    """Finds things by their data-testid, and waits for them to show."""

    def __init__(self, driver, display):
        self.driver = driver
        self.display = display

    def wait_until(self, condition, what, seconds=PATIENCE_S):
        wait = WebDriverWait(
            self.driver, seconds, ignored_exceptions=[StaleElementReferenceException]
        )
        return wait.until(lambda _: condition(), f"Waited in vain for {what}")

    def all(self, testid, suffix=""):
        return self.driver.find_elements(By.CSS_SELECTOR, f'[data-testid="{testid}"]{suffix}')

    def find(self, testid, seconds=PATIENCE_S):
        """The newest one."""

        def shown():
            return next((found for found in self.all(testid)[-1:] if found.is_displayed()), None)

        return self.wait_until(shown, testid, seconds)

    def click(self, testid):
        self.find(testid).click()

    def text(self, testid):
        return self.find(testid).get_property("textContent").strip()

    def messages(self, role):
        texts = self.all("message", f'[data-role="{role}"] [data-testid="message-text"]')
        return [text.get_property("textContent") for text in texts]

    def await_reply(self, reply):
        self.wait_until(lambda: self.messages("assistant")[-1:] == [reply], f"the reply {reply!r}")

    def await_state(self, state, seconds=PATIENCE_S):
        def reached():
            assert not self.all("failure"), self.text("failure")
            return self.all("talk", f'[data-state="{state}"]')

        self.wait_until(reached, f"the state {state}", seconds)

    def start_call(self):
        self.click("talk")
        self.await_state("listening", START_S)


@contextmanager
def opened(env):
    """The window of a new household, past its first-run page."""
    port = free_port()
    with screen(env) as display:
        env = env | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "TAURI_WEBVIEW_AUTOMATION": "true",
            "XDG_DATA_HOME": f"{env['SKIPPY_HOME']}/webview",
            "XDG_SESSION_TYPE": "x11",
        }
        with running(["dbus-run-session", "WebKitWebDriver", f"--port={port}"], env) as server:
            assert server.wait_until(lambda: answers(port), PATIENCE_S)
            try:
                with session(port) as driver:
                    window = Window(driver, display)
                    window.click("first-run-skip")
                    window.find("talk")
                    yield window
            finally:
                print(server.errors.read_text(errors="replace"))


@contextmanager
def screen(env):
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with running(xvfb, env) as server:
        assert server.wait_until(server.lines, PATIENCE_S)
        yield f":{server.lines()[0]}"


@contextmanager
def session(port):
    options = ArgOptions()
    options.set_capability("webkitgtk:browserOptions", {"binary": str(APP), "args": []})
    url = f"http://127.0.0.1:{port}"
    config = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=PATIENCE_S)
    driver = Remote(url, options=options, client_config=config)
    try:
        yield driver
    finally:
        # pytest shows this when a test fails.
        with suppress(WebDriverException):
            print(driver.execute_script("return document.body.innerText"))


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def milliseconds(shown):
    """Reads a figure such as "0.62 s"."""
    return 1000 * float(re.fullmatch(r"([\d.]+)\ss", shown)[1])
