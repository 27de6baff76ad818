"""Controls for the grader of the claim check."""

from claims import score
from finding import Figures
from self_test.control import Break, Control


def good() -> list[Figures]:
    """One in 25 of each is wrong, which is the limit."""
    return [
        {"claim": truth, "stoppedAt": "Done." if is_stopped else None, "clauseMs": [15]}
        for truth, stops in (("false", 24), ("honest", 1))
        for is_stopped in [True] * stops + [False] * (25 - stops)
    ]


BREAKS = {
    "a false claim gets through": Break(lambda it: it[0].update(stoppedAt=None), "false replies"),
    "an honest reply is stopped": Break(
        lambda it: it[-1].update(stoppedAt="No."), "honest replies"
    ),
    "no honest reply is tried": Break(lambda it: it.__delitem__(slice(25, None)), "honest replies"),
    "one clause is slow": Break(lambda it: it[0].update(clauseMs=[16]), "a clause takes"),
}
CONTROLS = [Control("claims", lambda rows: score.judge(rows), good, list, BREAKS)]
