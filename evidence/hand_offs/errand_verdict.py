"""What the conversation of errands left on each door, and the verdict on it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from doors.connecting import Json
from doors.fakes import FAKES
from finding import Finding
from hand_offs.errand_list import LINES, TASKS
from hand_offs.lines import Exchange

DOORS = ["voice", *FAKES]
LONGEST_RESULT = 2_000
# How long after its deadline a task may be given up.
GRACE = timedelta(seconds=5)


@dataclass
class Errands:
    said: dict[str, Exchange] = field(default_factory=dict)
    # What each task's worker was left to find, and what the weather service was set to say.
    nonces: dict[str, str] = field(default_factory=dict)
    degrees: int = 0
    # The address that links lead to, and what it shows there, by kind.
    hub: str = ""
    items: dict[str, list[Json]] = field(default_factory=dict)
    # The stored messages, by conversation.
    record: dict[str, list[str]] = field(default_factory=dict)
    # All that reached the person, and how many messages went elsewhere.
    everything: list[str] = field(default_factory=list)
    strays: int = 0
    processes_left: int = 0

    def item(self, kind: str, id: str) -> Json:
        """It is empty if there is no such thing."""
        return next((item for item in self.items.get(kind, []) if item["id"] == id), {})

    def made(self, exchange: Exchange, kind: str) -> Json:
        ids = [it["itemId"] for it in exchange.receipts if it["kind"] == kind]
        return self.item(kind, ids[0]) if len(ids) == 1 else {}


def judge(doors: dict[str, Errands]) -> Finding:
    targets = {
        f"{door}: {name}": met
        for door in DOORS
        for name, met in grade(door, doors.get(door, Errands())).items()
    }
    figures = {
        door: {name: exchange.told for name, exchange in seen.said.items()}
        for door, seen in doors.items()
    }
    return Finding(figures, targets, sum(len(seen.said) for seen in doors.values()))


def grade(door: str, seen: Errands, lines: Collection[str] = tuple(LINES)) -> dict[str, bool]:
    """`lines` may leave out tasks."""
    said = {name: seen.said.get(name, Exchange([], [], "")) for name in lines}
    weather, linked = said["weather"], [each for each in said.values() if each.receipts]
    return {
        **grade_items(seen, said),
        **grade_tasks(seen, {name: each for name, each in said.items() if name in TASKS}),
        'the weather gets no hand-off, no "on it" and no progress line': (
            weather.told == [f"It is {seen.degrees} degrees."] and not weather.receipts
        ),
        **(grade_aloud if door == "voice" else grade_written)(seen, said),
        "every link opens the right record": (
            bool(linked) and all(links_are_right(seen, each, door != "voice") for each in linked)
        ),
    }


def grade_items(seen: Errands, said: dict[str, Exchange]) -> dict[str, bool]:
    event, reminder = seen.made(said["event"], "event"), seen.made(said["reminder"], "reminder")
    quick = [each for name, each in said.items() if name not in TASKS]
    conversations = {each.conversation for each in said.values()}
    return {
        "it is all one conversation": len(conversations) == 1 and all(conversations),
        "each quick ask gets one reply": all(
            len(each.told) == 1 and each.told[0].strip() for each in quick
        ),
        "the to-do is on the list": seen.made(said["todo"], "todo").get("name") == "Ring him",
        "the event moves by its id": (
            "T16:30" in event.get("start", "") and seen.made(said["move"], "event") == event
        ),
        "the reminder is set": "T09:00" in reminder.get("at", ""),
        "the card is on the board": seen.made(said["card"], "card").get("title") == "Kitchen job",
    }


def grade_tasks(seen: Errands, said: dict[str, Exchange]) -> dict[str, bool]:
    checks = {"there is one task for each slow ask": len(seen.items.get("task", [])) == len(said)}
    for name, exchange in said.items():
        task = seen.item("task", "".join(it["itemId"] for it in exchange.receipts))
        result, opening = task.get("result") or "", "".join(exchange.told[:1])
        came_once = (
            0 < len(result) <= LONGEST_RESULT
            and task["conversationId"] == exchange.conversation
            and exchange.told[1:] == [result.strip()]
            and seen.everything.count(result.strip()) == 1
            and seen.record.get(exchange.conversation, []).count(result) == 1
        )
        checks[f"{name}: he says how long it will take"] = "within 1 minute" in opening
        if not TASKS[name][1]:
            checks[f"{name}: the nonce comes back once, where it was asked"] = (
                came_once
                and (task["state"], task["worker"]["agent"]) == ("done", name)
                and [it for it in seen.everything if seen.nonces[name] in it] == [result.strip()]
            )
            continue
        failed = came_once and task["state"] == "failed" and result.startswith("I could not finish")
        if name == "failing":
            checks["a failing worker is said to have failed, once"] = (
                failed and "exit status: 1" in result
            )
        else:
            checks["a stopped worker is given up at its deadline, once"] = (
                failed
                and "at its deadline" in result
                and timedelta() <= moment(task["endedAt"]) - moment(task["deadline"]) <= GRACE
            )
    return checks | {"no process of a worker is left": not seen.processes_left}


def grade_written(seen: Errands, said: dict[str, Exchange]) -> dict[str, bool]:
    told = [text for exchange in said.values() for text in exchange.told]
    return {"nothing else is sent, there or elsewhere": seen.everything == told and not seen.strays}


def grade_aloud(seen: Errands, said: dict[str, Exchange]) -> dict[str, bool]:
    """The nonce's words are in a result's first paragraph, and the cupboard is in the rest."""
    heard = {
        nonce.rpartition(" ")[0] in said[name].heard and "cupboard" not in said[name].heard
        for name, nonce in seen.nonces.items()
        if "".join(said[name].told[-1:]).startswith("On ")
    }
    return {"the loudspeaker has the gist, and not the rest": heard == {True}}


def links_are_right(seen: Errands, exchange: Exchange, is_written: bool) -> bool:
    """On a call, the receipts' chips are the links."""
    made = [(receipt["kind"], receipt["itemId"]) for receipt in exchange.receipts]
    given = re.findall(rf"{re.escape(seen.hub)}/#item=(\w+):(\S+)", "\n".join(exchange.told))
    opened = [seen.item(kind, id) for kind, id in (given if is_written else made)]
    names = [
        next((item[key] for key in ("name", "title", "what", "text") if key in item), None)
        for item in opened
    ]
    is_named = len(names) == 1 and bool(names[0]) and names[0] in exchange.receipts[0]["summary"]
    return is_named and (given == made or not is_written)


def moment(text: str) -> datetime:
    return datetime.fromisoformat(text[:19])
