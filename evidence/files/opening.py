"""Each file goes in by the picker, is handed back by `share_file`, and is opened from its card."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ear.assistant import household, run
from ear.listing import manifest
from ear.model import Model
from finding import Finding
from screens import app, hub
from screens.window import Window


@dataclass
class Original:
    kind: str
    digest: str


@dataclass
class Opening:
    """The reason if the picker refused a file, and else the digest of what Open saved."""

    refusal: str = ""
    digest: str | None = None


def measure(skippy: Path, folder: Path) -> Finding:
    entries = manifest(folder)
    with household() as env, Model() as model:
        env["SKIPPY_MODEL_URL"] = model.url
        with app.opened(env, skippy.with_name("skippy-app")) as window:
            each = partial(each_file, entries, folder, skippy, env, model)
            found = {"app": each(window)}
            run([skippy, "hub", "on", "--port", "0"], env)
            link = hub.Link.read(run([skippy, "pair"], env))
            with hub.browser(env, hub.DESKTOP, trusting=link) as page:
                page.pair(link)
                found["hub"] = each(page)
    originals = {
        Path(it["file"]).name: Original(it["kind"], digest((folder / it["file"]).read_bytes()))
        for it in entries
    }
    return judge(originals, found)


def judge(originals: dict[str, Original], found: dict[str, dict[str, Opening]]) -> Finding:
    """`found` is by surface, and then by the file's name."""
    right = {
        surface: {
            name: is_right(original, found.get(surface, {}).get(name, Opening()))
            for name, original in originals.items()
        }
        for surface in ("app", "hub")
    }
    return Finding(
        {"files": len(originals), **right},
        {
            f"in the {name}, Open gives each file's own bytes, or it was refused as encrypted": (
                bool(each) and all(each.values())
            )
            for name, each in right.items()
        },
        sum(map(len, found.values())),
    )


def is_right(original: Original, opening: Opening) -> bool:
    if original.kind.endswith("encrypted"):
        return "is encrypted" in opening.refusal
    return opening.digest == original.digest


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def each_file(
    entries: list[dict[str, str]],
    folder: Path,
    skippy: Path,
    env: Mapping[str, str],
    model: Model,
    window: Window,
) -> dict[str, Opening]:
    window.tap("New conversation")
    found = {}
    for entry in entries:
        file = folder / entry["file"]
        refusal = attach(window, file)
        if refusal or entry["kind"].endswith("encrypted"):
            found[file.name] = Opening(refusal)
            window.tap("Remove")
            continue
        model.call, model.replies = None, [f"That is {file.name}."]
        window.type("Keep this")
        window.await_reply(model.replies[0])
        newest = run([skippy, "files", "list"], env).split()[0]
        model.call, model.replies = ("share_file", {"what": "stored", "id": newest}), ["Here."]
        window.type("Give it back")
        window.await_reply("Here.")
        found[file.name] = Opening(digest=digest(open_card(window, file.name)))
    return found


def attach(window: Window, file: Path) -> str:
    """Gives the reason if it is refused."""
    window.pick('[data-testid="attach"]', file)
    window.wait_until(
        lambda: window.all("attachment", ':is([data-ready="true"], .refused)'), file.name
    )
    return window.text("attachment") if window.all("attachment", ".refused") else ""


def open_card(window: Window, name: str) -> bytes:
    """The card under the last reply."""

    def handed() -> bool:
        names = window.all("message", '[data-role="assistant"] [data-testid="file-name"]')
        return bool(names) and names[-1].get_property("textContent") == name

    window.wait_until(handed, f"the card for {name}")
    window.click("file-open")
    # Both give a download its name only once it is whole.
    saved = window.downloads / name
    window.wait_until(lambda: saved.exists() and saved.stat().st_size, f"{name} to be saved")
    return saved.read_bytes()
