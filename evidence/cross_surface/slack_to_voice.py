"""Five turns in Slack, then five aloud in a new conversation, each of which needs one of them."""

import random

from conversation import ways
from conversation.speaker import Turn, messages, speak
from household import Server

PLACES = ["Lighthouse", "Orchard", "Windmill", "Boathouse"]
CAKES = ["lemon", "carrot", "ginger", "coconut"]
GUESTS = {"seven": "7", "nine": "9", "eleven": "11", "fourteen": "14"}
SPOKEN = {
    "where": "Where did we decide to have the birthday lunch?",
    "why": "Why did we choose that place?",
    "how many": "How many of us are going?",
    "which cake": "Which cake are we having?",
    "tick": "I have booked the table, so mark that as done.",
}


def hold(server: Server) -> tuple[dict[str, Turn], dict[str, bool]]:
    # Drawn afresh, so that no script or model can know them beforehand.
    place, other = random.sample(PLACES, 2)
    cake, guests = random.choice(CAKES), random.choice(list(GUESTS))
    either = " or the ".join(sorted([place, other]))
    written = {
        "choice": f"Gran's birthday lunch could be at the {either}.",
        "decision": f"We have decided on the {place}, because it has no stairs.",
        "guests": f"There will be {guests} of us.",
        "cake": f"Rosa is bringing a {cake} cake.",
        "task": "Put booking the table on my list.",
    }
    with ways.on_fake("slack", server) as say:
        turns = {name: say("slack", line) for name, line in written.items()}
    turns |= {name: speak(server, "aloud", line) for name, line in SPOKEN.items()}

    in_slack = messages(server, turns["decision"].conversation)
    decision = next((each["id"] for each in in_slack if each["text"] == written["decision"]), None)
    where, item = turns["where"], next(iter(turns["task"].todos), None)
    return turns, {
        "each turn in Slack and aloud has one reply": all(t.replies == 1 for t in turns.values()),
        "the spoken conversation starts empty": where.trace.get("window") == [],
        "the decision comes from the record": (
            decision in where.trace.get("record", []) or where.fired("recall")
        ),
        "he says where": where.says(place),
        "he says why": turns["why"].says("stairs"),
        "he says how many": turns["how many"].says(guests, GUESTS[guests]),
        "he says which cake": turns["which cake"].says(cake),
        "the item from Slack is done by voice": (
            [(id, todo["done"]) for id, todo in turns["tick"].todos.items()] == [(item, True)]
        ),
    }
