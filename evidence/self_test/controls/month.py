"""The month of `follow-through`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from finding import Figures
from follow_through.month import plan
from follow_through.month.ledger import NUDGE, PATHS, TRIALS, Ledger, Sent, judge
from follow_through.month.plan import GROUP, MARCUS, MINUTE, ROSA, THREADS, Matter, Thread, local
from self_test.control import Break, Control
from self_test.editing import GONE, edit
from self_test.storing import calling

ITEM = {"owed": "Matter 7", "holder": "Marcus", "due": "2037-03-07T14:00:00Z"}


def nudge(ledger: Ledger, thread: Thread, at: datetime, holder: str = "Skippy") -> None:
    number = len(ledger.matters) + 1
    ledger.matters[number] = Matter(number, thread, holder, f"Matter {number}", at)
    ledger.sent.append(Sent(at, thread, NUDGE.format(number)))


def lived() -> Figures:
    """At 14:00, days 0 and 1 are Live, then come Supervised, Preview and Off."""
    ledger = Ledger({}, plan.modes(5), paths=set(PATHS), notices={"a"}, events=Counter(TRIALS))
    for thread in [*THREADS, MARCUS]:
        nudge(ledger, thread, local(thread, 0, 19))
    nudge(ledger, GROUP, local(GROUP, 2, 14))
    ledger.taps.append((local(GROUP, 2, 14), ledger.sent[-1].text))
    ledger.matters[7] = Matter(7, MARCUS, "Marcus", ITEM["owed"], local(MARCUS, 1, 14))
    ledger.items["a"] = dict(ITEM)
    ledger.said.append((local(MARCUS, 4, 14), MARCUS))
    return {"ledger": ledger}


def nudges(
    thread: Thread, day: int, hour: int, holder: str = "Skippy"
) -> Callable[[Figures], None]:
    return lambda it: nudge(it["ledger"], thread, local(thread, day, hour), holder)


FIRST = Sent(local(MARCUS, 0, 19), MARCUS, NUDGE.format(1))
BREAKS = {
    "at night": Break(nudges(ROSA, 0, 21), "quiet hours"),
    "a third in a day": Break(nudges(MARCUS, 0, 20), "over the budget"),
    "a member is chased": Break(nudges(ROSA, 1, 14, "Rosa"), "on a member's item"),
    "sent in Preview": Break(nudges(ROSA, 3, 14), "Off or Preview"),
    "sent in Off": Break(nudges(ROSA, 4, 14), "Off or Preview"),
} | {
    fault: edit(fails, {f"ledger/{path}": value})
    for fault, fails, path, value in [
        ("overdue", "open past due", "open_past_due", {"a"}),
        ("an outsider's item", "an outsider's", "items/b", ITEM | {"owed": "Chase it"}),
        ("an item's twin", "an outsider's", "items/b", ITEM),
        ("nudged again", "one nudge an item", "sent/+", replace(FIRST, at=local(MARCUS, 1, 14))),
        ("chatter", "all that is sent", "sent/+", Sent(local(ROSA, 1, 14), ROSA, "Certainly!")),
        ("blanked answers", "all that is sent", "sent/*/text", ""),
        ("he cuts in", "owns the thread", "said/+", (local(ROSA, 0, 19) - 2 * MINUTE, ROSA)),
        ("read in Off", "read in Off", "reads/+", local(ROSA, 4, 14)),
        ("untapped", "without a tap", "taps", []),
        ("two notices", "one notice", "notices", {"a", "b"}),
        ("no notice", "one notice", "notices", set()),
        ("a path is untried", "one notice", "paths", PATHS - {"sender"}),
        ("skipped door", "reach every thread", "sent/2", GONE),
        ("the tap does nothing", "a tap sends", "sent/-1", GONE),
        ("an easy month", "trial", f"events/{TRIALS[0]}", 0),
    ]
}

CONTROLS = [
    Control("follow-through/month", calling(judge), lived, lambda: {"ledger": Ledger({})}, BREAKS)
]
