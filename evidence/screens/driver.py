"""A WebDriver server on a free port, and one session with it."""

import socket
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.webdriver import WebDriver

from ear.assistant import Assistant, AssistantError, Command, running
from screens.window import PATIENCE_S


@contextmanager
def driving(
    command: Command, options: ArgOptions, env: Mapping[str, str]
) -> Iterator[tuple[WebDriver, Assistant]]:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    config = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=PATIENCE_S)
    with running([*command, f"--port={port}"], env) as server:
        if not server.wait_until(lambda: answers(port), PATIENCE_S):
            raise server.error("could not be driven")
        try:
            yield WebDriver(url, options=options, client_config=config), server
        except WebDriverException as error:
            raise AssistantError(error.msg) from error
        finally:
            print(server.errors.read_text(errors="replace"), end="", file=sys.stderr)


def answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
