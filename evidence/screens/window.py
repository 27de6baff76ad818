"""A page of the front end, in whichever program shows it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from ear.assistant import START_S, AssistantError

PATIENCE_S = 120
T = TypeVar("T")
STILL = """
const ends = (it) => it.effect.getComputedTiming().endTime < Infinity;
return !document.getAnimations().some((it) => it.playState === "running" && ends(it));
"""


@dataclass
class Window:
    """Finds things by their data-testid or their words, and waits for them to show."""

    driver: WebDriver
    downloads: Path

    def wait_until(
        self,
        condition: Callable[[], T | Literal[False] | None],
        what: str,
        seconds: float = PATIENCE_S,
    ) -> T:
        wait = WebDriverWait(self.driver, seconds, 0.2, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: condition() or False)
        except TimeoutException:
            raise AssistantError(f"Waited in vain for {what}, in:\n{self.words()}") from None

    def select(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def all(self, testid: str, suffix: str = "") -> list[WebElement]:
        return self.select(f'[data-testid="{testid}"]{suffix}')

    def find(self, testid: str, seconds: float = PATIENCE_S) -> WebElement:
        """The newest one."""
        return self.wait_until(lambda: first_shown(self.all(testid)[-1:]), testid, seconds)

    def click(self, testid: str) -> None:
        self.find(testid).click()

    def tap(self, name: str) -> None:
        """One tap on the button or the choice whose name begins so."""
        self.await_stillness()
        named = f'starts-with(normalize-space(), "{name}") or starts-with(@aria-label, "{name}")'
        within = "//dialog[@open]" if self.select("dialog[open]") else ""
        path = f"{within}//*[self::button or self::label][{named}]"
        self.wait_until(
            lambda: first_shown(self.driver.find_elements(By.XPATH, path)), name
        ).click()

    def type(self, text: str) -> None:
        self.click("composer")
        self.find("composer").send_keys(text, Keys.ENTER)

    def pick(self, selector: str, file: Path) -> None:
        # The file is on this machine already, and WebKit's driver cannot be sent one.
        self.driver.file_detector = UselessFileDetector()
        self.select(selector)[0].send_keys(str(file))

    def text(self, testid: str) -> str:
        return str(self.find(testid).get_property("textContent")).strip()

    def words(self) -> str:
        return str(self.driver.execute_script("return document.body.innerText"))

    def messages(self, role: str) -> list[str]:
        texts = self.all("message", f'[data-role="{role}"] [data-testid="message-text"]')
        return [str(text.get_property("textContent")) for text in texts]

    def await_stillness(self) -> None:
        """What is sliding in cannot be hit, and what is fading in has no contrast to judge."""
        self.wait_until(lambda: self.driver.execute_script(STILL), "the page to stop moving")

    def await_reply(self, reply: str) -> None:
        self.wait_until(lambda: self.messages("assistant")[-1:] == [reply], f"the reply {reply!r}")

    def await_state(self, state: str, seconds: float = PATIENCE_S) -> None:
        def reached() -> list[WebElement]:
            if self.all("failure"):
                raise AssistantError(self.text("failure"))
            return self.all("talk", f'[data-state="{state}"]')

        self.wait_until(reached, f"the state {state}", seconds)

    def start_call(self) -> None:
        self.click("talk")
        self.await_state("listening", START_S)


def first_shown(found: list[WebElement]) -> WebElement | None:
    return next((element for element in found if element.is_displayed()), None)


def milliseconds(shown: str) -> float:
    """Reads a figure such as "0.62 s"."""
    return 1000 * float(re.sub(r"\ss$", "", shown))
