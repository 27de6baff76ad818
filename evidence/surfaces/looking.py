"""Every screen, saved as a picture and checked by axe."""

import time
from dataclasses import dataclass, field
from pathlib import Path

from finding import note
from screens.window import Window

AXE = Path(__file__).parents[2] / "ui/node_modules/axe-core/axe.min.js"
CHECK = """
const done = arguments[0];
axe.run({ preload: false }).then(({ violations }) => done(violations));
"""
SIDEWAYS = "return document.documentElement.scrollWidth > innerWidth"
DARK = "return matchMedia('(prefers-color-scheme: dark)').matches"
LOADING_S = 0.3


@dataclass
class Album:
    folder: Path
    screens: list[str] = field(default_factory=list)
    serious: list[str] = field(default_factory=list)
    lesser: list[str] = field(default_factory=list)

    def look(self, window: Window, surface: str, screen: str) -> None:
        time.sleep(LOADING_S)
        window.await_stillness()
        driver = window.driver
        name = f"{surface}-{'dark' if driver.execute_script(DARK) else 'light'}-{screen}"
        self.screens.append(name)
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / f"{name}.png").write_bytes(driver.get_screenshot_as_png())
        if driver.execute_script(SIDEWAYS):
            self.serious.append(f"{name}: it scrolls sideways")
        if not driver.execute_script("return 'axe' in window"):
            driver.execute_script(AXE.read_text())
        for violation in driver.execute_async_script(CHECK):
            found = self.serious if violation["impact"] in ("serious", "critical") else self.lesser
            found.append(f"{name}: {violation['id']}")
            note(f"{found[-1]} at {[node['html'][:120] for node in violation['nodes'][:3]]}")

    def tour(self, window: Window, surface: str) -> None:
        """Begins and ends in Talk."""
        self.look(window, surface, "talk")
        for tab in ["board", "inbox", "today"]:
            window.click(f"tab-{tab}")
            self.look(window, surface, tab)
        for noun in ["an event", "a reminder", "a note"]:
            window.tap(f"Add {noun}")
            self.look(window, surface, noun.split()[1])
            window.tap("Close")
        window.click("tab-settings")
        for page in "Voice Thinking People Devices Doors Work Memory Follow-through".split():
            window.tap(page)
            self.look(window, surface, page.lower())
        window.click("tab-talk")
