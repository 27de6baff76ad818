"""One connected conversation of quick asks and hand-offs on each door, graded on the store."""

import random
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone
from functools import partial
from pathlib import Path

from conversation.scripted import last
from conversation.speaker import messages
from doors.background import HOST, free_port
from doors.connecting import Json
from doors.fakes import FAKES
from doors.model import Answer, Prompt
from finding import Finding, note
from hand_offs.agent import REPORT
from hand_offs.house import ON_IT, House, is_a_workers, moved_in
from hand_offs.lines import Aloud, Exchange, Written
from hand_offs.web import Weather
from hand_offs.workers import all_gone
from household import Server
from screens.hub import Link

LINES = {
    "todo": "Put ringing the joiner on my list.",
    "event": "He is coming tomorrow at three, so put that in the calendar.",
    "move": "Actually, make it half past four.",
    "reminder": "Remind me tomorrow at nine to clear the kitchen.",
    "card": "And put the kitchen job on the board.",
    "claudeCode": "Find out what the code for his van is.",
    "codex": "Now find out the code for the side gate.",
    "builtIn": "And then the code for the tool box.",
    "failing": "Find out why the last order went wrong.",
    "stopped": "Go through all of the old invoices.",
    "weather": "What is the weather like?",
}
# Each task's worker, and what befalls it.
TASKS = {
    "claudeCode": ("claudeCode", ""),
    "codex": ("codex", ""),
    "builtIn": ("builtIn", ""),
    "failing": ("claudeCode", "non-zero"),
    "stopped": ("codex", "stopped"),
}
# A nonce opens with words that a transcript of the loudspeaker gets right, as it does not digits.
WORDS = [f"{colour} tiger" for colour in ("purple", "yellow", "orange", "silver")]
# It makes a report too long to be said whole.
EVIDENCE = "It is written on the invoice in the cupboard, and the two letters agree with it. " * 5
LONGEST_RESULT = 2_000
# How long after its deadline a task may be given up.
GRACE = timedelta(seconds=5)


@dataclass
class Script:
    """It takes ids, results and the weather only from what it is sent."""

    turn: str = ""

    def __call__(self, prompt: Prompt) -> Answer:
        if is_a_workers(prompt):
            if not prompt.results:
                return "read_path", {"path": f"project/{REPORT}"}
            return f"{last(r'(The code is [^.]+[.])', prompt.results[0])}\n\n{EVIDENCE}"
        if prompt.results and self.turn == "weather":
            return f"It is {last(r'Now: .* ([0-9]+)°', prompt.results[0])} degrees."
        if prompt.results:
            return ON_IT if self.turn in TASKS else "Done."
        event = last(r"Joiner\" .*\[id ([^\]]+)\]", prompt.everything)
        calls: dict[str, Answer] = {
            "todo": ("add_todo", {"name": "Ring him"}),
            "event": ("add_event", {"title": "Joiner", "start": "tomorrow 15:00"}),
            "move": ("change_event", {"id": event, "start": "16:30"}),
            "reminder": ("set_reminder", {"text": "Clear the kitchen", "at": "tomorrow 9:00"}),
            "card": ("add_card", {"title": "Kitchen job"}),
            "weather": ("weather", {}),
        }
        return calls.get(self.turn, ("hand_off", {"task": LINES[self.turn], "minutes": 1}))


def measure(skippy: Path) -> Finding:
    doors = ["voice", *FAKES]
    with ThreadPoolExecutor(len(doors)) as pool:
        found = dict(zip(doors, pool.map(partial(hold, skippy), doors), strict=True))
    targets = {
        f"{door}: {name}": met for door in doors for name, met in found[door].targets.items()
    }
    return Finding({door: found[door].figures for door in doors}, targets)


def hold(skippy: Path, door: str, lines: Collection[str] = tuple(LINES)) -> Finding:
    """`lines` may leave out tasks."""
    degrees, script = random.randrange(11, 30), Script()
    with Weather(degrees) as weather, moved_in(skippy, **weather.env) as house:
        house.model.rule, hub = script, open_hub(house)
        way = Aloud(house) if door == "voice" else Written(house, house.open(FAKES[door]()))
        said: dict[str, Exchange] = {}
        nonces = {}
        for script.turn in lines:
            if script.turn in TASKS:
                agent, fault = TASKS[script.turn]
                house.employ(agent, longestMinutes=1)
                house.agent.act(fault)
                nonces[script.turn] = f"{random.choice(WORDS)} {random.randrange(10**5, 10**6)}"
                house.hide(f"The code is {nonces[script.turn]}.\n\n{EVIDENCE}")
            said[script.turn] = way.say(LINES[script.turn], has_result=script.turn in TASKS)
            note({"door": door, "told": said[script.turn].told, "heard": said[script.turn].heard})
        checks = grade_items(hub, said) | grade_tasks(house, said, nonces, way.everything())
        checks |= grade_weather(said["weather"], degrees) | way.grade(said, nonces)
        checks["every link opens the right record"] = all(
            links_are_right(hub, each, door != "voice") for each in said.values() if each.receipts
        )
    return Finding({name: each.told for name, each in said.items()}, checks)


def open_hub(house: House) -> Server:
    """The owner's way in, at the address that links lead to."""
    port = free_port()
    away = f"https://{HOST}:{port}"
    house.settle(hub=True, hubPort=port, awayAddress=away, links=True, place="Leeds")
    link = Link.read(house.server.command("pair"))
    return replace(house.server, url=away, certificate=link.certificate())


def record(hub: Server, kind: str, id: str) -> Json:
    """What `#item=kind:id` opens. It is empty if there is no such thing."""
    today = datetime.now(timezone.utc).date()
    if kind == "event":
        items = hub.get("/api/calendar", **{"from": today, "to": today + timedelta(days=7)})
    else:
        items = hub.get("/api/todo-list" if kind == "todo" else f"/api/{kind}s")["items"]
    return next((item for item in items if item["id"] == id), {})


def links_are_right(hub: Server, exchange: Exchange, is_written: bool) -> bool:
    """On a call, the receipts' chips are the links."""
    made = [(receipt["kind"], receipt["itemId"]) for receipt in exchange.receipts]
    given = re.findall(rf"{re.escape(hub.url)}/#item=(\w+):(\S+)", "\n".join(exchange.told))
    opened = [record(hub, kind, id) for kind, id in (given if is_written else made)]
    names = [
        next((item[key] for key in ("name", "title", "what", "text") if key in item), None)
        for item in opened
    ]
    is_named = len(names) == 1 and bool(names[0]) and names[0] in exchange.receipts[0]["summary"]
    return is_named and (given == made or not is_written)


def grade_items(hub: Server, said: dict[str, Exchange]) -> dict[str, bool]:
    def made(turn: str, kind: str) -> Json:
        ids = [it["itemId"] for it in said[turn].receipts if it["kind"] == kind]
        return record(hub, kind, ids[0]) if len(ids) == 1 else {}

    event, reminder = made("event", "event"), made("reminder", "reminder")
    quick = [each for name, each in said.items() if name not in TASKS]
    return {
        "it is all one conversation": len({each.conversation for each in said.values()}) == 1,
        "each quick ask gets one reply": all(len(each.told) == 1 for each in quick),
        "the to-do is on the list": made("todo", "todo").get("name") == "Ring him",
        "the event moves by its id": (
            "T16:30" in event.get("start", "") and made("move", "event") == event
        ),
        "the reminder is set": "T09:00" in reminder.get("at", ""),
        "the card is on the board": made("card", "card").get("title") == "Kitchen job",
    }


def grade_tasks(
    house: House, said: dict[str, Exchange], nonces: dict[str, str], everything: list[str]
) -> dict[str, bool]:
    """`everything` is all that has reached the person."""
    checks = {"there is one task for each slow ask": len(house.tasks()) == len(nonces)}
    for name, nonce in nonces.items():
        exchange = said[name]
        task = record(house.server, "task", "".join(it["itemId"] for it in exchange.receipts))
        result, kept = task.get("result") or "", messages(house.server, exchange.conversation)
        came_once = (
            0 < len(result) <= LONGEST_RESULT
            and task["conversationId"] == exchange.conversation
            and exchange.told[1:] == [result.strip()]
            and everything.count(result.strip()) == 1
            and [message["text"] for message in kept].count(result) == 1
        )
        checks[f"{name}: he says how long it will take"] = "within 1 minute" in exchange.told[0]
        if not TASKS[name][1]:
            checks[f"{name}: the nonce comes back once, where it was asked"] = (
                came_once
                and (task["state"], task["worker"]["agent"]) == ("done", name)
                and [text for text in everything if nonce in text] == [result.strip()]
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
    return checks | {"no process of a worker is left": all_gone(house)}


def grade_weather(exchange: Exchange, degrees: int) -> dict[str, bool]:
    only_the_answer = exchange.told == [f"It is {degrees} degrees."] and not exchange.receipts
    return {'the weather gets no hand-off, no "on it" and no progress line': only_the_answer}


def moment(text: str) -> datetime:
    return datetime.fromisoformat(text[:19])
