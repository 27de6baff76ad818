"""Something of every kind that a household keeps, and all that its people can see of it.

To store a format for later releases to open: PYTHONPATH=evidence python belongings.py FOLDER
"""

import base64
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from hand_offs.house import moved_in

PEOPLE = ["owner", "Rosa"]
LISTS = "todo-list cards notes goals facts words reminders tasks".split()
ERRANDS = {
    "We need crème fraîche": ("add_todo", {"name": "crème fraîche", "list": "shopping"}),
    "Swimming is weekly": (
        "add_event",
        {"title": "Swimming", "start": "2090-03-07T16:00", "repeat": "weekly"},
    ),
    "Remind me of the passport": ("set_reminder", {"text": "Passport", "at": "2090-03-08T09:00"}),
    "The gutter leaks": ("add_card", {"title": "Mend the gutter"}),
    "Note the recipe": ("write_note", {"text": "Flour, water, 220 °C"}),
    "Leo wears size 2": ("remember", {"subject": "Leo's shoes", "fact": "Leo wears size 2"}),
    "The cat is Żaneta": ("learn_word", {"word": "Żaneta"}),
}


def move_in(house):
    house.server.post("/api/people", {"name": "Rosa"})
    for words, call in ERRANDS.items():
        house.model.on(words, "Anything else?", call)
        assert house.server.chat(words, "kitchen")["receipts"], house.model.prompts[-1].results
    house.server.post("/api/goal-write", {"action": "add", "text": "Run ten kilometres"})
    house.employ()
    house.hide()
    house.worker_reads_the_report()
    house.server.chat(house.hands_off("Read the report"), "study")
    house.ended()
    house.settle(workplace={}, place="Leeds")
    rosa = house.server.as_person("Rosa")
    letter = {"name": "letter.txt", "base64": base64.b64encode(b"Bring boots on Monday.").decode()}
    turn = {"clientTurnId": "1", "conversationId": "school", "surface": "hub", "text": "Read this"}
    rosa.post("/api/chat", turn | {"files": [rosa.post("/api/files", letter)["id"]]})


def seen_by(person):
    seen = {name: person.get(f"/api/{name}")["items"] for name in LISTS}
    seen |= {name: person.get(f"/api/{name}") for name in ("conversations", "files")}
    return seen | {
        "place": person.get("/api/settings")["settings"]["place"],
        "calendar": person.get("/api/calendar", **{"from": "2090-03-01", "to": "2090-03-20"}),
        "messages": [
            person.get("/api/messages", conversationId=it["id"]) for it in seen["conversations"]
        ],
        "bytes": [
            person.request(f"/api/file?id={it['id']}", None).read().decode() for it in seen["files"]
        ],
    }


def all_seen(server):
    return {name: seen_by(server.as_person(name)) for name in PEOPLE}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with moved_in() as house:
        move_in(house)
        house.server.command("backup", "--to", folder)
        seen = json.dumps(all_seen(house.server), ensure_ascii=False)
    with closing(sqlite3.connect(folder / "skippy.db")) as record:
        nowhere = "UPDATE tasks SET commission = json_set(commission, '$.project', '/project')"
        record.executescript(f"{nowhere}; VACUUM")
    (folder / "seen.json").write_text(seen + "\n")
