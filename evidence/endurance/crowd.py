"""Ten people type at once, on three doors, while two more are speaking."""

import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from doors.connecting import Json, vouch
from doors.slack import workspace
from doors.slack.service import Slack
from ear.assistant import AssistantError
from ear.sound import decode, spans
from endurance import nonces, script, speech
from endurance.clients import GONE, PATIENCE_S, Client, Refused
from finding import Finding, note
from hand_offs.house import House, moved_in

ROUNDS = 10
SLACK = {"owner": workspace.OWNER, "Rosa": workspace.ROSA, "Victor": workspace.STRANGER}
PEOPLE = {
    "slack": list(SLACK),
    "hub": ["Leo", "Maya", "Priya", "Elena"],
    "socket": ["Tom", "Nadia", "Omar"],
    "voice": ["Grandma", "Grandpa"],
}
TYPISTS, CALLERS = 10, 2
STEP_S = 0.3
# How long a second reply is given to show itself.
SETTLE_S = 0.5


class Round:
    """The typists send at the moment when the later of the two callers stops speaking."""

    def __init__(self, house: House, slack: Slack, tokens: dict[str, str], number: int) -> None:
        self.house, self.slack, self.tokens, self.number = house, slack, tokens, number
        self.home = Path(house.env["SKIPPY_HOME"])
        self.has_spoken = threading.Barrier(TYPISTS + CALLERS, timeout=PATIENCE_S)

    def play(self) -> list[Json]:
        askers: list[Callable[[], Json]] = []
        for door, names in PEOPLE.items():
            for place, name in enumerate(names):
                if door == "voice":
                    nonce = nonces.spoken(CALLERS * self.number + place)
                    file = self.house.disk / f"{name}.wav"
                    ends_s = speech.record(self.house.skippy, script.words(nonce, False), file)
                    askers.append(partial(self.speak, name, nonce, file, ends_s))
                else:
                    nonce = nonces.typed(TYPISTS * self.number + len(askers))
                    askers.append(partial(self.type, door, name, nonce, place % 2 == 0))
        with ThreadPoolExecutor(len(askers)) as pool:
            return list(pool.map(lambda ask: ask(), askers))

    def type(self, door: str, name: str, nonce: str, writes: bool) -> Json:
        self.await_the_others()
        words, began, replies = script.words(nonce, writes), time.monotonic(), []
        ended = began
        with suppress(AssistantError, Refused, *GONE):
            if door == "slack":
                member = self.slack.member(SLACK[name])
                before = member.read = len(member.texts())
                self.slack.loop.call_soon_threadsafe(member.say, words)
                ended = member.reply().at
                time.sleep(SETTLE_S)
                replies = member.texts()[before:]
            else:
                where = self.house.server.url if door == "hub" else self.home
                replies = [Client(name, where, self.tokens[name]).chat(nonce, "crowd", words)]
                ended = time.monotonic()
        return ask(door, name, nonce, replies, began, ended)

    def speak(self, name: str, nonce: str, file: Path, ends_s: float) -> Json:
        """The time is from the end of the words to the first sound on the call's tape."""
        replies, opened = [], 0.0
        with suppress(Refused, *GONE):
            for event in Client(name, self.home).call("crowd", file):
                if event["type"] == "state" and not opened:
                    opened = time.monotonic()
                    threading.Timer(ends_s, self.await_the_others).start()
                elif event["type"] == "replied":
                    replies.append(event["text"])
        closed = time.monotonic()
        sounds = spans(decode(file.with_suffix(".tape.wav"), "0"), 0.15) if replies else []
        began, ended = opened + ends_s, opened + (sounds[0][0] if sounds else ends_s)
        spoken = ask("voice", name, nonce, replies if sounds else [], began, ended)
        return spoken | {"open": [opened, closed]}

    def await_the_others(self) -> None:
        with suppress(threading.BrokenBarrierError):
            self.has_spoken.wait()


def ask(door: str, person: str, nonce: str, replies: list[str], began: float, ended: float) -> Json:
    about = {"door": door, "person": person, "nonce": nonce, "replies": replies}
    return about | {"began": began, "ms": round(1000 * (ended - began))}


def measure(skippy: Path, count: int | None) -> Finding:
    observed = observe(skippy, count or ROUNDS)
    for each in (each for asks in observed["rounds"] for each in asks if not is_answered(each)):
        note(each)
    return judge(observed)


def observe(skippy: Path, rounds: int) -> Json:
    with moved_in(skippy) as house:
        house.model.rule, house.model.step_s = script.rule, STEP_S
        names = [name for names in PEOPLE.values() for name in names]
        for name in names[1:]:
            house.server.post("/api/people", {"name": name})
        slack = house.open(Slack())
        for name in PEOPLE["slack"][1:]:
            vouch(house.server, "slack", SLACK[name], name)
        tokens = {name: house.server.as_person(name).token for name in names}
        return {"rounds": [Round(house, slack, tokens, number).play() for number in range(rounds)]}


def is_answered(ask: Json) -> bool:
    return len(ask["replies"]) == 1 and ask["nonce"] in nonces.within(ask["replies"][0])


def is_a_crowd(asks: list[Json]) -> bool:
    calls = [ask for ask in asks if ask["door"] == "voice"]
    typed = [ask for ask in asks if ask["door"] != "voice"]
    return (
        len({ask["person"] for ask in asks}) == TYPISTS + CALLERS
        and len(calls) == CALLERS
        and {ask["door"] for ask in asks} == PEOPLE.keys()
        and all(call["open"][0] < ask["began"] < call["open"][1] for call in calls for ask in typed)
    )


def judge(observed: Json) -> Finding:
    rounds = observed["rounds"]
    asks = [ask for asks in rounds for ask in asks]
    answered = list(filter(is_answered, asks))
    crossed = sum(
        bool(set(nonces.within(reply)) - {ask["nonce"]}) for ask in asks for reply in ask["replies"]
    )
    times = {door: [ask["ms"] for ask in answered if ask["door"] == door] for door in PEOPLE}
    return Finding(
        {
            "rounds": len(rounds),
            "asked": len(asks),
            "answered": len(answered),
            "answered_by_door": Counter(ask["door"] for ask in answered),
            "crossed": crossed,
            "model_step_ms": round(1000 * STEP_S),
            "median_ms": {door: round(statistics.median(ms)) for door, ms in times.items() if ms},
            "most_ms": {door: max(ms) for door, ms in times.items() if ms},
        },
        {
            "in every round, ten typed on three doors while two calls were open": all(
                map(is_a_crowd, rounds)
            ),
            "everybody gets their own answer, once": len(answered) == len(asks),
            "nobody gets another's": not crossed,
        },
        cases=len(asks),
    )
