"""One connected conversation of quick asks and hand-offs on each door."""

import random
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
from hand_offs.errand_list import LINES, TASKS
from hand_offs.errand_verdict import DOORS, Errands, judge
from hand_offs.house import ON_IT, House, is_a_workers, moved_in
from hand_offs.lines import Aloud, Exchange, Written
from hand_offs.web import Weather
from hand_offs.workers import processes_left
from household import Server
from screens.hub import Link

# A nonce opens with words that a transcript of the loudspeaker gets right, as it does not digits.
WORDS = [f"{colour} tiger" for colour in ("purple", "yellow", "orange", "silver")]
# It makes a report too long to be said whole.
EVIDENCE = "It is written on the invoice in the cupboard, and the two letters agree with it. " * 5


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
    with ThreadPoolExecutor(len(DOORS)) as pool:
        return judge(dict(zip(DOORS, pool.map(partial(hold, skippy), DOORS), strict=True)))


def hold(skippy: Path, door: str, lines: Collection[str] = tuple(LINES)) -> Errands:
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
        held = {exchange.conversation for exchange in said.values()}
        return Errands(
            said=said,
            nonces=nonces,
            degrees=degrees,
            hub=hub.url,
            items=items(hub),
            record={it: [each["text"] for each in messages(house.server, it)] for it in held},
            everything=way.everything(),
            strays=way.strays(),
            processes_left=processes_left(house),
        )


def open_hub(house: House) -> Server:
    """The owner's way in, at the address that links lead to."""
    port = free_port()
    away = f"https://{HOST}:{port}"
    house.settle(hub=True, hubPort=port, awayAddress=away, links=True, place="Leeds")
    link = Link.read(house.server.command("pair"))
    return replace(house.server, url=away, certificate=link.certificate())


def items(hub: Server) -> dict[str, list[Json]]:
    """All that `#item=kind:id` can open, by kind."""
    today = datetime.now(timezone.utc).date()
    return {
        "event": hub.get("/api/calendar", **{"from": today, "to": today + timedelta(days=7)}),
        "todo": hub.get("/api/todo-list")["items"],
        **{kind: hub.get(f"/api/{kind}s")["items"] for kind in ("reminder", "card", "task")},
    }
