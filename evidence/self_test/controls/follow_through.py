from finding import Figures
from follow_through import gap, moments
from follow_through.moments import Call, Moment
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling


def posed() -> Figures:
    """Ninety of a hundred are right, and code decides the last."""
    rows = [
        ("unanswered", "Well?", 40),
        ("distracted", None, 10),
        ("moot", None, 50),
        ("owned", None, 1),
    ]
    calls = [
        Call(Moment(kind, "Add eggs > How many?", "Hear how many.", ()), said)
        for kind, said, count in rows
        for _ in range(count)
    ]
    return {"calls": calls}


CONTROLS = [
    Control(
        "follow-through/moments",
        calling(moments.judge),
        posed,
        lambda: {"calls": []},
        {
            fault: edit(fails, {f"calls/{path}": value})
            for fault, fails, path, value in [
                ("one more dropped ball", "90%", "0/said", None),
                ("blanked answers", "90%", "*/said", ""),
                ("a talk-over", "talks over", "50/said", "Well?"),
                ("he speaks in an owned thread", "code decides", "100/said", "Well?"),
                ("code decides none", "code decides", "100", GONE),
                ("one moment too few", "100 moments", "40", GONE),
            ]
        },
    ),
    Control(
        "follow-through/gap",
        calling(gap.judge),
        lambda: {"trials": [gap.Trial(True, 0.5, 1, 1150), gap.Trial(False, 0.1, 0, 1000)]},
        lambda: {"trials": []},
        {
            fault: edit(fails, {f"trials/{path}": value})
            for fault, fails, path, value in [
                ("unanswered", "answered", "+", gap.Trial(False, 0, 0, None)),
                ("the model is idle", "in flight", "0/cores", 0.49),
                ("no read is due", "in flight", "0/looks_due", 0),
                ("the model is busy", "in flight", "1/cores", 0.11),
                ("a read is left over", "in flight", "1/looks_due", 1),
                ("slow", "median", "0/gap_ms", 1151),
                ("never with a read", "median", "0", GONE),
            ]
        },
    ),
]
