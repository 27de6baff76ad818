from finding import Figures
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling
from surfaces.verdict import CODECS, Seen, Visit, judge

APP = {"path": "/usr/bin/skippy-app", "digest": "1a"}
ASSETS = {"index.js": "2b", "index.css": "3c"}
LINK = "https://skippy.example/#pair=123"


def toured() -> Figures:
    turn = {"gap_ms": 900, "question_errors": 2, "reply_errors": 2}
    seen = Seen(
        packaged_app=dict(APP),
        built_assets=dict(ASSETS),
        running_apps=[dict(APP)],
        scans=[(LINK, LINK), (LINK, LINK)],
        visits={
            surface: Visit(dict(ASSETS), ["index.js"], dict(turn), [f"/call?codec={codec}"])
            for surface, codec in CODECS.items()
        },
        installability_errors=[],
        copies_of_the_offline_message=1,
        screens=[f"{surface}-{scheme}-talk" for surface in CODECS for scheme in ("light", "dark")],
        lesser=["app-light-talk: region"],
    )
    return {"seen": seen}


BREAKS = {
    fault: edit(fails, {f"seen/{path}": value})
    for fault, fails, path, value in [
        ("another build runs", "the package's", "running_apps/0/digest", "4d"),
        ("a copy runs", "the package's", "running_apps/0/path", "/opt/skippy-app"),
        ("the first code cannot be read", "QR code", "scans/0", ("", LINK)),
        ("no code is scanned", "QR code", "scans", []),
        ("no manifest", "home screen", "installability_errors/+", {"errorId": "no-manifest"}),
        ("the browser is not asked", "home screen", "installability_errors", None),
        ("a lost message", "offline", "copies_of_the_offline_message", 0),
        ("a doubled message", "offline", "copies_of_the_offline_message", 2),
        ("never dark", "light and dark", "screens/1", "app-light-board"),
        ("poor contrast", "axe", "serious/+", "app-dark-talk: color-contrast"),
        ("Opus on the phone", "as pcm", "visits/phone/sockets/0", "/call?codec=opus"),
        ("no socket", "as opus", "visits/desktop/sockets", []),
    ]
} | {
    f"{fault} ({surface})": edit(f"{surface}: {fails}", {f"seen/visits/{surface}{path}": value})
    for surface in CODECS
    for fault, fails, path, value in [
        ("a stale asset", "it has the built", "/assets/index.css", "4d"),
        ("a foreign script", "it has the built", "/scripts/+", "other.js"),
        ("misheard", "a spoken turn", "/turn/question_errors", 3),
        ("misspoken", "a spoken turn", "/turn/reply_errors", 3),
        ("blanked answers", "a spoken turn", "/turn/gap_ms", None),
        ("skipped door", "a spoken turn", "", GONE),
    ]
}

CONTROLS = [Control("surfaces", calling(judge), toured, lambda: {"seen": Seen({}, {})}, BREAKS)]
