from finding import Figures
from joining import gaps, outages
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling

MOMENTS = {"never": "uncut", "request": "the request", "pause": "the pause", "reply": "the reply"}


def calls(turns: int) -> Figures:
    counts = {"turns": turns, "answered": turns, "spoke_too_soon": 0}
    columns = "median_ms", "p90_ms", "word_error_rate", "packets_lost"
    rows = {
        "local": (800, 1000, 0.1, 0),
        "joined": (900, 1100, 0.13, 0),
        "poor": (1100, 1500, 0.13, 9),
    }
    return {"figures": {it: counts | dict(zip(columns, rows[it], strict=True)) for it in rows}}


def survived() -> Figures:
    return {
        "messages": 2,
        "items": 1,
        "reply_is_whole": True,
        "request_errors": 2,
        "reply_errors": 2,
    }


CONTROLS = [
    Control(
        "joining/gaps",
        calling(gaps.judge),
        lambda: calls(15),
        lambda: calls(0),
        {
            fault: edit(fails, {f"figures/{path}": value})
            for fault, fails, path, value in [
                ("unanswered", "every clip", "poor/answered", 14),
                ("too soon", "too soon", "joined/spoke_too_soon", 1),
                ("slow when joined", "100 ms", "joined/median_ms", 901),
                ("slow on a poor network", "300 ms", "poor/median_ms", 1101),
                ("a slow p90", "500 ms", "poor/p90_ms", 1501),
                ("the wire loses nothing", "300 ms", "poor/packets_lost", 0),
                ("misheard", "word errors", "poor/word_error_rate", 0.131),
                ("no local median", "100 ms", "local/median_ms", None),
                *(
                    (f"{it} is skipped", "every clip", it, GONE)
                    for it in ("local", "joined", "poor")
                ),
            ]
        },
    ),
    Control(
        "joining/outages",
        calling(outages.judge),
        lambda: {"turns": {moment: survived() for moment in MOMENTS}},
        lambda: {"turns": {}},
        {
            f"{fault} ({moment})": edit(fails, {f"turns/{moment}{path}": value})
            for moment, fails in MOMENTS.items()
            for fault, path, value in [
                ("two turns", "/messages", 4),
                ("two items", "/items", 2),
                ("half a reply", "/reply_is_whole", False),
                ("the request loses words", "/request_errors", 3),
                ("the tape loses words", "/reply_errors", 3),
                ("skipped", "", GONE),
            ]
        },
    ),
]
