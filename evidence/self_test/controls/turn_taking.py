from finding import Figures
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling
from turn_taking import echo, interruptions, names, noise, television
from turn_taking.rambles import verdict as rambles
from turn_taking.rambles.landing import Item
from turn_taking.rambles.scripts import LETTER, PAUSE, RAMBLES

NOTE = PAUSE.sub(" ", LETTER)
SWIMMING = Item("calendar", "Swimming", "thursday 16:00")


def interrupted(tries: int) -> Figures:
    row = {"tries": tries, "stopped": tries, "median_ms": 249, "history_error_words": 3}
    return {"rooms": {"without_echo": dict(row), "with_echo": dict(row)}}


def echoed(replies: int) -> Figures:
    def room() -> Figures:
        tape = {"gain_db": -19.9, "explained": 0.9}
        return {"replies": replies, "whole": replies, "on_the_tape": tape}

    return {"rooms": {"plain": room(), "recorded": room()}}


def asked() -> Figures:
    return {"gap_ms": 700, "errors": (4, 8), "stray_turns": 0, "stray_sounds": 0}


def rambled(name: str, landed: Item) -> rambles.Rambled:
    heard = PAUSE.sub(" ", RAMBLES[name].script)
    return rambles.Rambled(name, 12, 1, [0], 0, heard, (1, 20), [landed], ["added"])


CONTROLS = [
    Control(
        "turn-taking/interruptions",
        calling(interruptions.judge),
        lambda: interrupted(8),
        lambda: interrupted(0),
        {
            f"{fault} ({room} echo)": edit(f"{fails} ({room} echo)", {f"rooms/{room}_echo{at}": to})
            for room in ("without", "with")
            for fault, fails, at, to in [
                ("talks on", "stops", "/stopped", 7),
                ("slow", "250 ms", "/median_ms", 250),
                ("no median", "250 ms", "/median_ms", None),
                ("keeps what was not heard", "heard", "/history_error_words", 4),
                ("skipped", "stops", "", GONE),
            ]
        },
    ),
    Control(
        "turn-taking/noise",
        calling(noise.judge),
        lambda: {"result": {"noises": 13, "false_answers": 0, "still_listening": True}},
        lambda: {"result": {"noises": 0, "false_answers": 0, "still_listening": True}},
        {
            "answers a noise": edit("no noise", {"result/false_answers": 1}),
            "deaf": edit("still answers", {"result/still_listening": False}),
        },
    ),
    Control(
        "turn-taking/echo",
        calling(echo.judge),
        lambda: echoed(3),
        lambda: echoed(0),
        {
            f"{fault} ({room})": edit(f"{fails} ({room} echo)", {f"rooms/{room}{path}": value})
            for room in ("plain", "recorded")
            for fault, fails, path, value in [
                ("cut short", "whole", "/whole", 2),
                ("a faint echo", "steady echo", "/on_the_tape/gain_db", -20),
                ("a stall", "steady echo", "/on_the_tape/explained", 0.89),
                ("skipped", "whole", "", GONE),
            ]
        },
    ),
    Control(
        "turn-taking/television",
        calling(television.judge),
        lambda: {"rows": [asked(), asked()]},
        lambda: {"rows": []},
        {
            "unanswered": edit("every request", {"rows/1/gap_ms": None}),
            "takes its words": edit("mostly", {"rows/1/errors": (5, 8)}),
            "takes it for a turn": edit("alone", {"rows/1/stray_turns": 1}),
            "speaks to it": edit("alone", {"rows/1/stray_sounds": 1}),
        },
    ),
    Control(
        "turn-taking/names",
        calling(names.judge),
        lambda: {"untaught": ["Forge fire."], "taught": ["Ask Forgefire.", "Forgefire's logo"]},
        lambda: {"untaught": [], "taught": []},
        {
            "two words": edit("once taught", {"taught/1": "Forge Fire's logo"}),
            "blanked answers": edit("once taught", {"taught/*": ""}),
        },
    ),
    Control(
        "turn-taking/rambles",
        calling(rambles.judge),
        lambda: {
            "rambles": [
                rambled("a correction", SWIMMING),
                rambled("word for word", Item("notes", NOTE)),
            ]
        },
        lambda: {"rambles": []},
        {
            fault: edit(fails, {f"rambles/{path}": value})
            for fault, fails, path, value in [
                ("cut in two", "one turn", "0/turns", 2),
                ("talked over", "talked over", "0/onsets_ms", [-1, 900]),
                ("blanked answers", "answered", "*/onsets_ms", []),
                ("a failure is spoken", "answered", "0/failures", 1),
                ("nothing lands", "where it belongs", "0/landed", []),
                (
                    "the wrong place",
                    "belongs",
                    "0/landed/0",
                    Item("own", "Swimming", SWIMMING.when),
                ),
                (
                    "the first day too",
                    "withdrawn",
                    "0/landed/+",
                    Item("calendar", "Swim", "friday"),
                ),
                ("a twin", "twice", "0/landed/+", SWIMMING),
                ("a twin that is turned away", "twice", "0/actions/+", "unchanged"),
                ("reworded", "own words", "1/landed/0", Item("notes", NOTE.replace("blue", "red"))),
                ("cut", "own words", "1/landed/0", Item("notes", NOTE.rpartition(" ")[0])),
            ]
        },
    ),
]
