from finding import Figures
from memory.verdict import judge
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling


def recalled(found: int, questions: int) -> Figures:
    scale = {"recall_ms": {"p95": 99.9}, "turn_start_median_ms": {"empty": 10, "full": 12}}
    return {
        "figures": {"quality": {"all": {"questions": questions, "found": found}}, "scale": scale}
    }


START = "figures/scale/turn_start_median_ms"
BREAKS = {
    "one more is missed": edit("ten best", {"figures/quality/all/found": 74}),
    "slow recall": edit("p95", {"figures/scale/recall_ms/p95": 100}),
    "no p95": edit("p95", {"figures/scale/recall_ms/p95": GONE}),
    "a slow start": edit("a turn starts", {f"{START}/full": 12.01}),
    "the model is never asked": edit("a turn starts", {f"{START}/full": -100}),
}

CONTROLS = [
    Control("memory", calling(judge), lambda: recalled(75, 100), lambda: recalled(0, 0), BREAKS)
]
