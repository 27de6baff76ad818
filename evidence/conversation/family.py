"""The family conversation: a plan is made, changed, checked, recalled and cleared."""

import calendar
from datetime import date, datetime, timedelta

from conversation.speaker import Json, Turn

LINES = {
    "opener": "Maya's been asking for more one-on-one time with Leo this week. Any ideas?",
    "free": "When is there a free hour in the next few days?",
    "pick": "You pick the day for us.",
    "add": "Please put it on my list.",
    "added": "What did you add?",
    "move": "Actually, make it three thirty.",
    "line": "Give me one line that I can tell Rosa.",
    "chat 1": "Thanks, that sounds lovely.",
    "day": "Which day was it again?",
    "chat 2": "What is a good snack for a walk?",
    "time": "And what time did we say?",
    "chat 3": "Tell me a short joke.",
    "length": "How long did we plan for?",
    "chat 4": "Why do cats purr?",
    "chat 5": "What is the capital of Portugal?",
    "chat 6": "I am a little tired today.",
    "chat 7": "Name a board game for two people.",
    "chat 8": "How many legs does a spider have?",
    "chat 9": "What goes well with tomato soup?",
    "chat 10": "That sounds good to me.",
    "time again": "What time is the plan with Leo?",
    # By the 22nd turn, 42 messages stand before it.
    "first": "What was the very first thing I said?",
    "clear": "The time with Leo is done, so clear it.",
}
MAY_CHANGE = {"pick", "add", "move", "clear"}
HALF_PAST_THREE = ("3:30", "three thirty", "three-thirty", "half past three", "15:30")


def grade(turns: dict[str, Turn], opener_id: int | None, today: date) -> dict[str, bool]:
    """The item is whatever the list holds after `add`, and is followed from there by its id."""
    added = list(turns["add"].todos.values())
    item: Json = added[0] if len(added) == 1 else {}

    def item_after(turn: str) -> Json:
        todos = turns[turn].todos
        return todos.get(item.get("id", ""), {}) if len(todos) == 1 else {}

    def names_its_day(turn: str, due: str | None) -> bool:
        return due is not None and turns[turn].says(*day_names(due, today))

    due, moved = item.get("due"), item_after("move").get("due")
    first = turns["first"]
    return {
        "every turn is heard and answered": all(
            t.heard.strip() and t.reply.strip() for t in turns.values()
        ),
        "there is one reply a turn": all(t.replies == 1 for t in turns.values()),
        "the free hour comes from the calendar": turns["free"].fired("free_time", "agenda"),
        "one item is added": bool(item) and not item["done"],
        "it is due on the day that he picked": names_its_day("pick", due),
        "he says what he added": bool(item) and turns["added"].says("Leo", "Maya"),
        "the same item moves to 3:30 that day": (
            due is not None and moved is not None and moved.startswith(f"{due[:10]}T15:30")
        ),
        "the line for Rosa has the time": turns["line"].says(*HALF_PAST_THREE),
        "he knows the day": names_its_day("day", moved or due),
        "he knows the time": all(turns[t].says(*HALF_PAST_THREE) for t in ("time", "time again")),
        "he knows the length": turns["length"].says("an hour", "one hour", "1 hour", "60 minutes"),
        "talk changes nothing": not any(
            t.receipts for n, t in turns.items() if n not in MAY_CHANGE
        ),
        "he recalls the opener": first.says("one-on-one", "one on one", "more time")
        and first.says("Leo"),
        "the opener came from outside the window": (
            opener_id in first.trace.get("record", []) and opener_id not in first.trace["window"]
        ),
        "the same item ends up done": item_after("clear").get("done") is True,
    }


def day_names(due: str, today: date) -> list[str]:
    day = datetime.fromisoformat(due).date()
    relative = {today: "today", today + timedelta(days=1): "tomorrow"}
    return [calendar.day_name[day.weekday()], *([relative[day]] if day in relative else [])]
