from finding import Figures
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling
from voice_latency import actions, agreement, built_in, footprint


def conversed(turns: int, p90_ms: int | None) -> Figures:
    row = {"turns": turns, "answered": turns, "p90_ms": p90_ms}
    return {"conversations": {"new": dict(row), "long": dict(row)}}


CONTROLS = [
    Control(
        "voice-latency/agreement",
        calling(agreement.judge),
        lambda: {"rows": [{"ear_ms": 700, "own_ms": own} for own in [650, 750, *[700] * 7, 900]]},
        lambda: {"rows": []},
        {
            "too low": edit("agree", {"rows/0/own_ms": 649}),
            "too high": edit("agree", {"rows/1/own_ms": 751}),
            "no figure of his own": edit("agree", {"rows/2/own_ms": None}),
            "nothing on the tape": edit("agree", {"rows/2/ear_ms": None}),
        },
    ),
    Control(
        "voice-latency/built-in",
        calling(built_in.judge),
        lambda: conversed(10, 4000),
        lambda: conversed(0, None),
        {
            f"{fault} ({name})": edit(f"{fails} ({name})", {f"conversations/{name}{path}": value})
            for name in ("new", "long")
            for fault, fails, path, value in [
                ("unanswered", "answered", "/answered", 9),
                ("slow", "4000 ms", "/p90_ms", 4001),
                ("no p90", "4000 ms", "/p90_ms", None),
                ("skipped", "answered", "", GONE),
            ]
        },
    ),
    Control(
        "voice-latency/footprint",
        calling(footprint.judge),
        lambda: {"answers": [True, True], "peak_mb": 699.9, "waiting_percent": 9.9},
        lambda: {"answers": [], "peak_mb": 0, "waiting_percent": 0},
        {
            "deaf after the wait": edit("answered", {"answers/1": False}),
            "large": edit("memory", {"peak_mb": 700}),
            "no process is found": edit("memory", {"peak_mb": 0}),
            "busy": edit("waiting", {"waiting_percent": 10}),
            "a process dies in the wait": edit("waiting", {"waiting_percent": -3}),
        },
    ),
    Control(
        "voice-latency/actions",
        calling(actions.judge),
        lambda: {"answers": [actions.Answer(False, 4000, 0), actions.Answer(True, 4000, 1)]},
        lambda: {"answers": []},
        {
            "unanswered": edit("its answer", {"answers/0/gap_ms": None}),
            "added twice": edit("receipt", {"answers/1/receipts": 2}),
            "added by the wrong ask": edit(
                "receipt", {"answers/0/receipts": 1, "answers/1/receipts": 0}
            ),
            "no addition is asked for": edit("receipt", {"answers/1": GONE}),
            "slow": edit("p90", {"answers/*/gap_ms": 4001}),
        },
    ),
]
