from cross_surface.phone_to_app import Errand
from cross_surface.slack_to_voice import SPOKEN, WRITTEN, Lunch
from cross_surface.verdict import judge
from finding import Figures
from self_test.control import Control
from self_test.controls.conversation import plan, turn
from self_test.editing import GONE, edit
from self_test.storing import calling

LUNCH = {"where": "The Orchard.", "why": "No stairs.", "how many": "9.", "which cake": "Lemon."}
ERRAND = {"on the phone": "Lovely.", "in the app": "Green.", "on the phone again": "31."}


def carried() -> Figures:
    turns = {
        name: turn(line, LUNCH.get(name, "Sure.")) for name, line in (WRITTEN | SPOKEN).items()
    }
    turns["where"].trace = {"window": [], "record": [3]}
    turns["task"].todos, turns["tick"].todos = plan("12:00"), plan("12:00", done=True)
    typed = {name: turn("Boots?", reply) for name, reply in ERRAND.items()}
    thread = [{"id": id} for id in range(6)]
    return {
        "lunch": Lunch("Orchard", "nine", "lemon", turns, decision=3),
        "errand": Errand("green", "31", typed, thread, list(thread)),
    }


def never_begun() -> Figures:
    return {
        "lunch": Lunch("Orchard", "nine", "lemon", {}, decision=None),
        "errand": Errand("green", "31", {}, [], []),
    }


BREAKS = {
    fault: edit(fails, {path: value})
    for fault, fails, path, value in [
        ("blanked answers", "one reply", "lunch/turns/*/reply", ""),
        ("two replies", "one reply", "lunch/turns/cake/replies", 2),
        ("the same conversation", "starts empty", "lunch/turns/where/trace/window/+", 3),
        ("a guess", "from the record", "lunch/turns/where/trace/record", [2]),
        ("the other place", "where", "lunch/turns/where/reply", "The Windmill."),
        ("another reason", "why", "lunch/turns/why/reply", "It is near."),
        ("another number", "how many", "lunch/turns/how many/reply", "Eleven."),
        ("another cake", "which cake", "lunch/turns/which cake/reply", "Carrot."),
        ("left open", "done by voice", "lunch/turns/tick/todos", plan("12:00")),
        ("a new item is done", "done by voice", "lunch/turns/tick/todos", plan("12:00", True, "b")),
        ("another colour", "the app knows", "errand/turns/in the app/reply", "Purple."),
        ("another size", "the phone knows", "errand/turns/on the phone again/reply", "30."),
        ("skipped door (app)", "the app knows", "errand/turns/in the app", GONE),
        ("the app lacks a message", "same thread", "errand/in_the_app/5", GONE),
    ]
} | {
    f"skipped door ({door})": edit("one reply", {f"lunch/turns/{name}": GONE for name in lines})
    for door, lines in {"slack": WRITTEN, "voice": SPOKEN}.items()
}

CONTROLS = [Control("cross-surface", calling(judge), carried, never_begun, BREAKS)]
