from datetime import date

from conversation import family, later
from conversation.score import Held, judge
from conversation.speaker import Json, Turn
from finding import Figures
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling

MONDAY = date(2037, 3, 2)
REPLIES = {
    "pick": "Wednesday.",
    "added": "An hour with Leo.",
    "line": "Leo has me at 3:30.",
    "day": "It is on Wednesday.",
    "time": "Half past three.",
    "length": "One hour.",
    "time again": "At three thirty.",
    "first": "That Maya wants more one-on-one time with Leo.",
    "next day": "You asked about her time with Leo.",
    "exact words": "The spare key is behind the yellow clock.",
}


def fired(tool: str) -> Json:
    return {"toolsFired": [{"tool": tool, "failed": False}]}


def turn(line: str, reply: str) -> Turn:
    return Turn(line, reply, {}, {}, [], "talk", replies=1)


def plan(time: str, done: bool = False, id: str = "a") -> dict[str, Json]:
    return {id: {"id": id, "due": f"2037-03-04T{time}:00", "done": done}}


def held() -> Figures:
    lines = family.LINES | later.LINES
    turns = {name: turn(line, REPLIES.get(name, "Sure.")) for name, line in lines.items()}
    turns["free"].trace, turns["exact words"].trace = fired("free_time"), fired("turn_words")
    turns["first"].trace, turns["next day"].trace = {"record": [1], "window": [3]}, {"record": [7]}
    changes = {"add": plan("15:00"), "move": plan("15:30"), "clear": plan("15:30", done=True)}
    for name, todos in changes.items():
        turns[name].todos, turns[name].receipts = todos, [{"summary": "An hour with Leo"}]
    return {"held": Held(turns, MONDAY, opener=1, imported_opener=7)}


BREAKS = {
    fault: edit(fails, {f"held/turns/{path}": value})
    for fault, fails, path, value in [
        ("blanked answers", "heard and answered", "*/reply", ""),
        ("a reply of spaces", "heard and answered", "chat 3/reply", " "),
        ("unheard", "heard and answered", "chat 3/heard", ""),
        ("a skipped turn", "heard and answered", "chat 3", GONE),
        ("two replies", "one reply", "chat 3/replies", 2),
        ("a guessed hour", "the calendar", "free/trace/toolsFired/0/failed", True),
        ("two items", "one item", "add/todos", plan("15:00") | plan("15:00", id="b")),
        ("another day is picked", "he picked", "pick/reply", "Tomorrow."),
        ("a vague account", "what he added", "added/reply", "A to-do."),
        ("not moved", "moves to 3:30", "move/todos", plan("15:00")),
        ("a new item in its place", "moves to 3:30", "move/todos", plan("15:30", id="b")),
        ("the old time for Rosa", "Rosa", "line/reply", "Leo has me at 3:00."),
        ("the wrong day", "knows the day", "day/reply", "Thursday."),
        ("the time is forgotten", "knows the time", "time again/reply", "At three."),
        ("the wrong length", "the length", "length/reply", "Two hours."),
        ("talk adds an item", "changes nothing", "chat 2/receipts/+", {"summary": "Apples"}),
        ("another opener", "recalls the opener", "first/reply", "You asked about Leo's plan."),
        ("still in the window", "outside the window", "first/trace/window/+", 1),
        ("not from the record", "outside the window", "first/trace/record", []),
        ("left open", "ends up done", "clear/todos", plan("15:30")),
        ("deleted", "ends up done", "clear/todos", {}),
        ("forgotten overnight", "next day", "next day/reply", "I do not know."),
        ("guessed overnight", "next day", "next day/trace/record", [1]),
        ("the next day is skipped", "next day", "next day", GONE),
        ("the words are not read", "turn_words", "exact words/trace", {}),
        ("the end is lost", "turn_words", "exact words/reply", "The plumber came round."),
    ]
}

CONTROLS = [
    Control("conversation", calling(judge), held, lambda: {"held": Held({}, MONDAY, 1, 7)}, BREAKS)
]
