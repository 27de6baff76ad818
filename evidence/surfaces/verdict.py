"""What was seen on the three surfaces, and the verdict on it."""

from dataclasses import dataclass, field

from finding import Figures, Finding

# How the sound of a call should travel. The phone has Opus taken away, and the app has no socket.
CODECS = {"app": None, "phone": "pcm", "desktop": "opus"}
MOST_WORD_ERRORS = 2


@dataclass
class Visit:
    # Digests, by path.
    assets: dict[str, str] = field(default_factory=dict)
    scripts: list[str] = field(default_factory=list)
    turn: Figures = field(default_factory=dict)
    sockets: list[str] = field(default_factory=list)


@dataclass
class Seen:
    packaged_app: dict[str, str]
    built_assets: dict[str, str]
    running_apps: list[dict[str, str]] = field(default_factory=list)
    # What was read from each QR code, and the link that was shown beside it.
    scans: list[tuple[str, str]] = field(default_factory=list)
    visits: dict[str, Visit] = field(default_factory=dict)
    # None until the browser has been asked.
    installability_errors: list[Figures] | None = None
    copies_of_the_offline_message: int = 0
    screens: list[str] = field(default_factory=list)
    serious: list[str] = field(default_factory=list)
    lesser: list[str] = field(default_factory=list)


def judge(seen: Seen) -> Finding:
    targets = {
        "the app is the package's": seen.running_apps == [seen.packaged_app],
        "the QR code holds the link": (
            bool(seen.scans) and all(read and read == shown for read, shown in seen.scans)
        ),
    }
    for surface, codec in CODECS.items():
        checks = grade(seen.visits.get(surface, Visit()), seen.built_assets, codec)
        targets |= {f"{surface}: {name}": met for name, met in checks.items()}
    looks = {"-".join(screen.split("-")[:2]) for screen in seen.screens}
    targets |= {
        "the Hub can be put on a home screen": seen.installability_errors == [],
        "a message typed offline outlasts a reload, and is sent once": (
            seen.copies_of_the_offline_message == 1
        ),
        "each surface was seen light and dark": (
            looks == {f"{surface}-{scheme}" for surface in CODECS for scheme in ("light", "dark")}
        ),
        "axe finds nothing serious, and nothing scrolls sideways": bool(looks) and not seen.serious,
    }
    figures = {
        "assets": seen.built_assets,
        "turns": {surface: visit.turn for surface, visit in seen.visits.items()},
        "screens": len(set(seen.screens)),
        "serious": seen.serious,
        "lesser": seen.lesser,
    }
    return Finding(figures, targets, len(set(seen.screens)))


def grade(visit: Visit, built: dict[str, str], codec: str | None) -> dict[str, bool]:
    turn = visit.turn
    checks = {
        # Each is served with its own hash, and the page runs no other.
        "it has the built assets": (
            visit.assets == built and bool(visit.scripts) and set(visit.scripts) <= built.keys()
        ),
        "a spoken turn is heard and answered aloud": (
            turn.get("gap_ms") is not None
            and max(turn["question_errors"], turn["reply_errors"]) <= MOST_WORD_ERRORS
        ),
    }
    if codec:
        checks[f"the sound goes as {codec}"] = f"codec={codec}" in "".join(visit.sockets[:1])
    return checks
