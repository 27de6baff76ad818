"""What the store holds, and whether that is what a ramble asked for."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from ear import words
from household import Server
from turn_taking.rambles.scripts import Ask


@dataclass(frozen=True)
class Item:
    place: str
    text: str
    when: str = ""

    def meets(self, ask: Ask) -> bool:
        on_time = set(ask.when.split()) <= set(self.when.split())
        return self.place == ask.place and ask.word in self.text.lower() and on_time


def items(server: Server) -> dict[str, Item]:
    """All that an ask could land in, by id."""
    found = {}
    for todo in server.get("/api/todo-list")["items"]:
        found[todo["id"]] = Item(todo["list"], todo["name"])
    for note in server.get("/api/notes")["items"]:
        found[note["id"]] = Item("notes", note["text"])
    for card in server.get("/api/cards")["items"]:
        found[card["id"]] = Item("board", card["title"])
    for reminder in server.get("/api/reminders")["items"]:
        found[reminder["id"]] = Item("reminders", reminder["text"], moment(reminder["at"]))
    days = {"from": date.today(), "to": date.today() + timedelta(days=30)}
    for event in server.get("/api/calendar", **days):
        found[event["id"]] = Item("calendar", event["title"], moment(event["start"]))
    return found


def moment(stamp: str) -> str:
    """Such as "friday 15:30", with "tomorrow" before it if it is."""
    at = datetime.fromisoformat(stamp.replace("Z", "+00:00")).astimezone()
    tomorrow = at.date() == date.today() + timedelta(days=1)
    return ("tomorrow " if tomorrow else "") + f"{at:%A %H:%M}".lower()


def tally(asks: list[Ask], landed: list[Item]) -> dict[str, int]:
    standing = [ask for ask in asks if not ask.withdrawal]
    copies = [sum(item.meets(ask) for item in landed) for ask in standing]
    return {
        "asks": len(standing),
        "withdrawn": len(asks) - len(standing),
        "missing": copies.count(0),
        "repeated": sum(count > 1 for count in copies),
        "unwanted": sum(not any(item.meets(ask) for ask in standing) for item in landed),
    }


def is_word_for_word(note: str, heard: str, dictated: str) -> bool:
    """The note is a stretch of what was heard, and loses none of the dictation that was."""
    wrong, total = words.errors(dictated, note, anywhere=True)
    misheard, _ = words.errors(dictated, heard, anywhere=True)
    # The voice's diction alone costs an unhurried Whisper about a word in eight.
    return words.normalise(note) in words.normalise(heard) and wrong <= min(misheard, total / 5)
