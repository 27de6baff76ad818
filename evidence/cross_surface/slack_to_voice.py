"""Five turns in Slack, then five aloud in a new conversation, each of which needs one of them."""

import random
from dataclasses import dataclass

from conversation import ways
from conversation.speaker import Turn, each_of, messages, speak
from household import Server

PLACES = ["Lighthouse", "Orchard", "Windmill", "Boathouse"]
CAKES = ["lemon", "carrot", "ginger", "coconut"]
GUESTS = {"seven": "7", "nine": "9", "eleven": "11", "fourteen": "14"}
WRITTEN = {
    "choice": "Gran's birthday lunch could be at the {either}.",
    "decision": "We have decided on the {place}, because it has no stairs.",
    "guests": "There will be {guests} of us.",
    "cake": "Rosa is bringing a {cake} cake.",
    "task": "Put booking the table on my list.",
}
SPOKEN = {
    "where": "Where did we decide to have the birthday lunch?",
    "why": "Why did we choose that place?",
    "how many": "How many of us are going?",
    "which cake": "Which cake are we having?",
    "tick": "I have booked the table, so mark that as done.",
}


@dataclass
class Lunch:
    place: str
    guests: str
    cake: str
    turns: dict[str, Turn]
    # The id of the message in Slack that names the place.
    decision: int | None


def hold(server: Server) -> Lunch:
    # Drawn afresh, so that no script or model can know them beforehand.
    place, other = random.sample(PLACES, 2)
    cake, guests = random.choice(CAKES), random.choice(list(GUESTS))
    either = " or the ".join(sorted([place, other]))
    drawn = {"either": either, "place": place, "guests": guests, "cake": cake}
    written = {name: line.format(**drawn) for name, line in WRITTEN.items()}
    with ways.on_fake("slack", server) as say:
        turns = {name: say("slack", line) for name, line in written.items()}
    turns |= {name: speak(server, "aloud", line) for name, line in SPOKEN.items()}

    in_slack = messages(server, turns["decision"].conversation)
    decision = next((each["id"] for each in in_slack if each["text"] == written["decision"]), None)
    return Lunch(place, guests, cake, turns, decision)


def grade(lunch: Lunch) -> dict[str, bool]:
    turns = each_of([*WRITTEN, *SPOKEN], lunch.turns)
    where, item = turns["where"], next(iter(turns["task"].todos), None)
    return {
        "each turn in Slack and aloud has one reply": all(
            turn.replies == 1 and turn.reply.strip() for turn in turns.values()
        ),
        "the spoken conversation starts empty": where.trace.get("window") == [],
        "the decision comes from the record": (
            lunch.decision in where.trace.get("record", []) or where.fired("recall")
        ),
        "he says where": where.says(lunch.place),
        "he says why": turns["why"].says("stairs"),
        "he says how many": turns["how many"].says(lunch.guests, GUESTS[lunch.guests]),
        "he says which cake": turns["which cake"].says(lunch.cake),
        "the item from Slack is done by voice": (
            [(id, todo["done"]) for id, todo in turns["tick"].todos.items()] == [(item, True)]
        ),
    }
