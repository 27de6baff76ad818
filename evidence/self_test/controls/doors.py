from doors import idle, overhead
from doors.fakes import FAKES
from finding import Figures
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling


def timed(turns: int) -> Figures:
    times = {door: [{"door": 119.9, "chat": 20} for _ in range(turns)] for door in FAKES}
    return {"times": times, "refusals": []}


def idled(connections: list[str]) -> Figures:
    return {"states": dict.fromkeys(connections, "connected"), "resident": 59.9, "bare": 50}


CONTROLS = [
    Control(
        "doors/overhead",
        calling(overhead.judge),
        lambda: timed(3),
        lambda: timed(0),
        {
            "a refusal": edit("refused", {"refusals/+": "chat.postMessage: no_text"}),
            **{
                f"{fault} ({door})": edit(f"{door} adds", {f"times/{door}{path}": value})
                for door in FAKES
                for fault, path, value in [
                    ("slow", "/*/door", 120),
                    ("a skipped turn", "/0", GONE),
                    ("skipped door", "", GONE),
                ]
            },
        },
    ),
    Control(
        "doors/idle",
        calling(idle.judge),
        lambda: idled(idle.CONNECTIONS),
        lambda: idled([]),
        {
            "large": edit("idles under", {"resident": 60}),
            "dead": edit("idles under", {"resident": 0}),
            "one is down": edit("is up", {"states/google": "signIn"}),
            **{
                f"skipped door ({it})": edit("is up", {f"states/{it}": GONE})
                for it in idle.CONNECTIONS
            },
        },
    ),
]
