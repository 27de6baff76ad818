"""One thread, begun in the app and carried on in the Hub, on a phone and then on a computer."""

import json
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ear.assistant import household
from ear.stage import staged
from finding import Finding
from household import serving
from screens import app, hub
from screens.hub import Hub, Link
from screens.window import Window
from surfaces import package
from surfaces.furnishing import furnish
from surfaces.looking import Album
from surfaces.using import Person, show_conversations
from surfaces.verdict import Seen, Visit, judge

TURNS = {
    "app": ("What can we do on a rainy afternoon?", "Make pizza together, and watch a film."),
    "phone": ("What do I need to make pancakes?", "Just a little milk, some butter and two eggs."),
    "desktop": ("How often should I water the garden?", "Twice a week is enough in the summer."),
}
WITHOUT_OPUS = "delete window.AudioEncoder"
NOTE_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(url); } };
"""


def measure(deb: Path, pictures: Path) -> Finding:
    package.install(deb)
    skippy, program = package.INSTALLED / "skippy", package.INSTALLED / "skippy-app"
    seen, album = Seen(package.packaged_app(deb), package.built_assets()), Album(pictures)
    with staged([]) as stage, household() as env:
        env |= stage.env
        Path(env["SKIPPY_HOME"], "settings.json").write_text(json.dumps({"hubPort": 0}))
        with serving(skippy, env) as home:
            furnish(home)
        journey = Journey(Person(stage, home), album, seen)
        with app.launched(env, program) as window:
            seen.running_apps = package.running_apps(window)
            journey.in_the_app(window)
            journey.on_a_phone(env, window)
            journey.on_a_computer(env)
            window.click("tab-talk")
            window.await_reply(TURNS["desktop"][1])
        with app.launched(env | {"GTK_THEME": "Adwaita:dark"}, program) as window:
            window.find("talk")
            album.tour(window, "app")
    return judge(replace(seen, screens=album.screens, serious=album.serious, lesser=album.lesser))


@dataclass
class Journey:
    """A step that never shows its result raises, which fails the run."""

    person: Person
    album: Album
    seen: Seen

    def in_the_app(self, window: Window) -> None:
        window.find("first-run-skip")
        self.album.look(window, "app", "first-run")
        window.click("first-run-skip")
        window.click("tab-settings")
        window.tap("Devices")
        window.tap("Let other devices")
        link = self.scan(window)
        home = self.person.home
        self.person.home = replace(home, url=link.origin, certificate=link.certificate())
        window.click("tab-talk")
        self.album.look(window, "app", "welcome")
        self.use(window, "app")
        self.album.tour(window, "app")

    def on_a_phone(self, env: Mapping[str, str], at_home: Window) -> None:
        at_home.click("tab-settings")
        at_home.tap("Devices")
        link = self.scan(at_home)
        with hub.browser(env, hub.PHONE, trusting=None) as page:
            page.driver.get(link.url)
            for button in ["#details-button", "#proceed-link"]:
                page.select(button)[0].click()
            page.find("trust")
            self.album.look(page, "phone", "trust")

        with hub.browser(env, hub.PHONE, trusting=link) as page:
            page.devtools("Page.addScriptToEvaluateOnNewDocument", source=WITHOUT_OPUS)
            self.in_the_hub(page, "phone", link)
            installability = page.devtools("Page.getInstallabilityErrors")
            self.seen.installability_errors = installability["installabilityErrors"]
            self.write_offline(page)
            newest = max(self.person.home.get("/api/tokens"), key=lambda it: str(it["createdAt"]))
            self.person.home.post("/api/token-revoke", {"id": newest["id"]})
            page.find("pair")

    def on_a_computer(self, env: Mapping[str, str]) -> None:
        link = Link.read(self.person.home.command("pair"))
        with hub.browser(env, hub.DESKTOP, trusting=link) as page:
            self.in_the_hub(page, "desktop", link)

    def in_the_hub(self, page: Hub, surface: str, link: Link) -> None:
        page.devtools("Page.addScriptToEvaluateOnNewDocument", source=NOTE_SOCKETS)
        page.driver.get(link.url)
        page.find("pair")
        self.album.look(page, surface, "pair")
        page.pair(link)
        show_conversations(page)
        self.album.look(page, surface, "conversations")
        page.tap(self.person.thread)
        page.await_reply(TURNS[list(self.seen.visits)[-1]][1])
        self.use(page, surface)
        self.seen.visits[surface].sockets = page.driver.execute_script("return sockets")
        for scheme in ["dark", "light"]:
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            page.devtools("Emulation.setEmulatedMedia", features=features)
            self.album.tour(page, surface)

    def use(self, window: Window, surface: str) -> None:
        assets, scripts = package.served_assets(window), package.scripts(window)
        turn = self.person.speak(window, *TURNS[surface])
        self.seen.visits[surface] = Visit(assets, scripts, turn)
        self.person.trade_files(window)
        self.album.look(window, surface, "files")
        self.person.tidy(window, f"Weekend on the {surface}")

    def scan(self, window: Window) -> Link:
        """Reads the QR code from a picture of the screen."""
        window.click("invite")
        window.find("invitation-code")
        window.driver.execute_script("arguments[0].scrollIntoView(false)", window.find("invite"))
        self.album.look(window, "app", "invitation")
        picture = self.album.folder / f"{self.album.screens[-1]}.png"
        read = subprocess.run(["zbarimg", "-q", "--raw", picture], capture_output=True, text=True)
        shown = str(window.find("invitation-link").get_property("value"))
        self.seen.scans.append((read.stdout.strip(), shown))
        return Link.read(shown)

    def write_offline(self, page: Hub) -> None:
        text, speeds = "Is the shop open?", {"downloadThroughput": -1, "uploadThroughput": -1}
        self.person.stage.model.replies = ["Until six."]
        page.tap("New conversation")
        page.devtools("Network.enable")
        page.devtools("Network.emulateNetworkConditions", offline=True, latency=0, **speeds)
        page.type(text)
        page.find("unsent")
        self.album.look(page, "phone", "offline")
        page.driver.refresh()
        page.find("unsent")
        page.devtools("Network.emulateNetworkConditions", offline=False, latency=0, **speeds)
        page.await_reply("Until six.")
        sent = self.person.home.command("export").count(f'"text":"{text}"')
        self.seen.copies_of_the_offline_message = sent
