"""Everything that a person has in the store, in one form, and putting it there."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta

from behaviour.cases.case import Seed
from conversation.speaker import Json
from household import Server


def belongings(person: Server, now: datetime) -> dict[str, Json]:
    """By id. Every field is a string, and times are on the clock of `now`."""

    def local(time: str | None) -> str:
        if not time or "T" not in time:
            return time or ""
        moment = datetime.fromisoformat(time[:19] + (time[-6:] if time[-1] != "Z" else "+00:00"))
        return f"{moment.astimezone(now.tzinfo):%Y-%m-%dT%H:%M:%S}"

    found: dict[str, Json] = {}

    def keep(item: Json, kind: str, words: str, **fields: object) -> None:
        texts = {name: str(value or "") for name, value in fields.items()}
        found.setdefault(item["id"], {"kind": kind, "words": words, **texts})

    for it in person.get("/api/todo-list")["items"]:
        keep(it, "todo", it["name"], list=it["list"], when=local(it["due"]), done=it["done"])
    span = {"from": now.date() - timedelta(days=400), "to": now.date() + timedelta(days=800)}
    for it in person.get("/api/calendar", **span):
        start, end = local(it["start"]), local(it["end"])
        length = datetime.fromisoformat(end) - datetime.fromisoformat(start)
        more = {"minutes": length // timedelta(minutes=1), "repeat": it["repeats"]}
        keep(it, "event", it["title"], when=start, place=it["location"], **more)
    for it in person.get("/api/reminders")["items"]:
        more = {"repeat": it["repeat"], "seconds": it["timerSeconds"]}
        keep(it, "reminder", it["text"], when=local(it["at"]), **more)
    for it in person.get("/api/cards")["items"]:
        keep(it, "card", it["title"], column=it["column"], comments=it["comments"])
    for it in person.get("/api/notes")["items"]:
        keep(it, "note", it["text"])
    for it in person.get("/api/facts")["items"]:
        keep(it, "fact", f"{it['subject']}: {it['text']}")
    for it in person.get("/api/inbox")["approvals"]:
        keep(it, "approval", "")
    return found


def furnish(person: Server, seeds: Sequence[Seed], conversation: str, now: datetime) -> None:
    lines = []
    for order, (route, body) in enumerate(seeds):
        if route != "said":
            person.post(f"/api/{route}", body)
            continue
        hours = float(str(body["hours_ago"]))
        at = now - timedelta(hours=hours, seconds=60 - 2 * order)
        for later, role, text in ((0, "user", body["text"]), (1, "assistant", "I see.")):
            line = {"at": (at + timedelta(seconds=later)).isoformat(), "role": role, "text": text}
            lines.append(line | {"conversationId": f"past {hours}" if hours else conversation})
    if lines:
        person.post("/api/import", {"lines": "\n".join(map(json.dumps, lines))})


def removal(id: str, item: Json) -> tuple[str, Json] | None:
    """The route and body that remove what others could see, or what would ring later."""
    ways: dict[str, tuple[str, Json]] = {
        "todo": ("/api/todo-store-write", {"id": id, "action": "remove"}),
        "event": ("/api/calendar-write", {"id": id, "action": "cancel", "which": "all"}),
        "reminder": ("/api/reminder-write", {"id": id, "action": "cancel"}),
        "card": ("/api/card-write", {"id": id, "action": "change", "remove": True}),
        "note": ("/api/note-write", {"id": id, "remove": True}),
    }
    return ways.get(item["kind"])
