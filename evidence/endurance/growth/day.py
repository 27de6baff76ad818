"""One heavy day of a family of four, lived through the product."""

import base64
import random
import uuid
from datetime import datetime, timezone

from doors.connecting import Json
from doors.model import Answer
from doors.slack.service import Slack
from doors.waiting import until
from hand_offs.house import House
from household import Server

SEED = 365
TURNS = 100
# The owner says half of it. `kitchen` and the Slack chat go on for ever, and the rest are daily.
VOICES = [("owner", "kitchen")] * 3 + [("owner", "slack")] * 2
VOICES += [("Rosa", "today"), ("Rosa", "evening"), ("Leo", "today"), ("Leo", "homework")]
VOICES += [("Maya", "today")]
ERRANDS = {"add_todo": 15, "add_event": 4, "set_reminder": 4, "remember": 2, "write_note": 2}
ERRANDS |= {"add_card": 1, "recall": 8, "list_todos": 4, "file": 1}
WORDS = {
    "who": "Leo Maya Rosa Grandma Priya Marcus Elena Tom Nadia Omar".split(),
    "what": (
        "swimming dentist piano football homework groceries laundry passport boiler birthday "
        "library vet recycling insurance bicycle concert haircut parcel picnic tickets"
    ).split(),
    "where": "school town work home church market station clinic harbour park".split(),
    "when": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday tonight".split(),
}
ASKS = [
    "Could {who} manage the {what} on {when}, or is that too close to getting back from {where}?",
    "I keep wondering whether the {what} is worth it, now that {who} is at {where} so often.",
    "What would you do about the {what} if {who} is still at {where} on {when}?",
    "{who} mentioned the {what} again on the way to {where}, and seemed quite keen this time.",
]
REPLY = "It depends on {who}, who is often at {where} on {when}. Would the {what} fit after that?"


def sentence(chance: random.Random, form: str) -> str:
    return form.format(**{name: chance.choice(words) for name, words in WORDS.items()})


def live(house: House) -> None:
    chance, people = random.Random(SEED), {"owner": house.server}
    for name in sorted({name for name, _ in VOICES} - {"owner"}):
        house.server.post("/api/people", {"name": name})
        people[name] = house.server.as_person(name)
    slack = house.open(Slack())
    errands = [tool for tool, count in ERRANDS.items() for _ in range(count)]
    errands += ["talk"] * (TURNS - len(errands))
    chance.shuffle(errands)
    for number, errand in enumerate(errands):
        name, conversation = VOICES[0 if errand == "file" else number % len(VOICES)]
        words = sentence(chance, chance.choice(ASKS))
        house.model.on(words, sentence(chance, REPLY), *calls(errand, chance, number))
        if conversation == "slack":
            slack.account.owner.ask(words)
        else:
            turn = {"clientTurnId": uuid.uuid4().hex, "conversationId": conversation}
            files = [upload(people[name], chance)] if errand == "file" else []
            people[name].post("/api/chat", turn | {"surface": "hub", "text": words, "files": files})
    for person in people.values():
        tidy_up(person)


def calls(errand: str, chance: random.Random, number: int) -> list[Answer]:
    title = sentence(chance, f"{{what}} for {{who}} at {{where}} {number}")
    now = datetime.now(timezone.utc)
    arguments: dict[str, Json] = {
        "add_todo": {"name": title, "list": chance.choice(["own", "family", "shopping"])},
        "add_event": {"title": title, "start": f"{now:%F}T23:58"},
        "set_reminder": {"text": title, "at": f"{now:%FT%H:%M}"},
        "remember": {"subject": title, "fact": sentence(chance, "{who} has {what} on {when}.")},
        "write_note": {"text": sentence(chance, " ".join(ASKS))},
        "add_card": {"title": title},
        "recall": {"query": sentence(chance, "{who} {what}")},
        "list_todos": {},
    }
    return [(errand, arguments[errand])] if errand in arguments else []


def upload(person: Server, chance: random.Random) -> str:
    text = "\n".join(sentence(chance, chance.choice(ASKS)) for _ in range(100))
    letter = {"name": "letter.txt", "base64": base64.b64encode(text.encode()).decode()}
    return str(person.post("/api/files", letter)["id"])


def tidy_up(person: Server) -> None:
    """What is done is ticked off, and so stays in the record."""
    for todo in person.get("/api/todo-list")["items"]:
        person.post("/api/todo-store-write", {"action": "complete", "id": todo["id"]})
    for card in person.get("/api/cards")["items"]:
        person.post("/api/card-write", {"action": "change", "id": card["id"], "column": "done"})
    until(lambda: not person.get("/api/reminders")["items"], "the reminders to go off")
    for alert in person.get("/api/inbox")["alerts"]:
        person.post("/api/inbox-write", {"action": "dismiss", "id": alert["id"]})
    # Has the messages embedded now, and not once the household is quiet.
    person.get("/api/recall", query="swimming")
