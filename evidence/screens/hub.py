"""The Hub in Chromium, which trusts only the certificates that it has been given."""

import hashlib
import ssl
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

from selenium.webdriver.chrome.options import Options

from ear.assistant import AssistantError, run
from screens.driver import driving
from screens.window import Window

PHONE = {"width": 375, "height": 740, "pixelRatio": 2, "touch": True, "mobile": True}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
DESKTOP = {"width": 1280, "height": 800, "pixelRatio": 1, "touch": False, "mobile": False}


@dataclass
class Link:
    """A pairing link, led to the one of its addresses that stays on this machine."""

    origin: str
    fingerprint: str
    url: str

    @staticmethod
    def read(link: str) -> "Link":
        fragment = urlsplit(link.strip()).fragment
        fields = parse_qs(fragment)
        origin = next(url for url in fields["address"] if url.startswith("https://127.0.0.1:"))
        return Link(origin, fields["fingerprint"][0], f"{origin}/#{fragment}")

    def certificate(self) -> bytes:
        """Fetched unchecked, and then held against the fingerprint, as a person is told to."""
        unchecked = ssl.create_default_context()
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
        opener = build_opener(ProxyHandler({}), HTTPSHandler(context=unchecked))
        with opener.open(f"{self.origin}/skippy.crt") as answer:
            certificate: bytes = answer.read()
        if hashlib.sha256(certificate).hexdigest() != self.fingerprint:
            raise AssistantError("The certificate is not the one that the link names.")
        return certificate


class Hub(Window):
    def devtools(self, command: str, **parameters: object) -> Any:
        return self.driver.execute_cdp_cmd(command, parameters)

    def pair(self, link: Link) -> None:
        self.driver.get(link.url)
        self.click("pair")
        self.find("talk")


@contextmanager
def browser(
    env: Mapping[str, str], device: Mapping[str, object], trusting: Link | None
) -> Iterator[Hub]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        if trusting:
            trust(trusting.certificate(), Path(home), env)
        downloads = Path(home, "Downloads")
        options = Options()
        agent = {"userAgent": IPHONE} if device["mobile"] else {}
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": device, **agent})
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        # Its sandbox does not start for root. The last flag says yes to the microphone.
        for flag in "headless no-sandbox no-proxy-server use-fake-ui-for-media-stream".split():
            options.add_argument(f"--{flag}")
        options.add_argument(f"--user-data-dir={home}/profile")
        with driving(["chromedriver"], options, {**env, "HOME": home}) as (driver, _):
            yield Hub(driver, downloads)


def trust(certificate: bytes, home: Path, env: Mapping[str, str]) -> None:
    store, file = home / ".pki/nssdb", home / "skippy.crt"
    store.mkdir(parents=True)
    file.write_bytes(certificate)
    certutil = ["certutil", "-d", f"sql:{store}"]
    run([*certutil, "-N", "--empty-password"], env)
    run([*certutil, "-A", "-n", "Skippy", "-t", "C,,", "-i", file], env)
