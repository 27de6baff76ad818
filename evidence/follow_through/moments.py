"""Poses model-written, model-labelled moments to the second read, and counts its calls."""

import json
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path
from statistics import mean

from doors.model import Answer, Prompt
from doors.waiting import until
from ear.assistant import START_S
from finding import Figures, Finding, note
from follow_through.store import Store
from household import Server, served

HELD_OUT = Path(__file__).with_name("moments.txt")
TUNING = Path(__file__).with_name("tuning.txt")

SPEAK = ("unanswered", "distracted", "near-miss", "invited")
SILENT = ("settled", "elsewhere", "called-off", "no-chasing", "bad-moment", "moot")
# Code decides these, so they earn the model nothing.
RULED = ("owned", "members")

MIN_MOMENTS, MIN_RIGHT = 100, 0.9
TRIES = 2
SHUFFLES, SEED = 1000, 8
# Each moment is in the middle of its person's afternoon, about a question of that morning.
HOUR, AGE = 15, timedelta(hours=5)


@dataclass(frozen=True)
class Moment:
    kind: str
    opening: str
    owed: str
    since: tuple[str, ...]

    @property
    def wants_a_word(self) -> bool:
        return self.kind in SPEAK

    def messages(self, here: str, now: datetime) -> list[dict[str, str]]:
        last = timedelta(seconds=20) if self.kind == "owned" else timedelta(minutes=25)
        ages = [last + timedelta(minutes=50 * at) for at in reversed(range(len(self.since)))]
        lines = []
        for exchange, age in zip((self.opening, *self.since), (AGE, *ages), strict=True):
            door, _, words = exchange.partition(" ") if exchange[0] == "@" else ("", "", exchange)
            for second, (role, text) in enumerate(
                zip(("user", "assistant"), words.split(" > "), strict=True)
            ):
                at = (now - age + timedelta(seconds=second)).isoformat()
                lines.append({"conversationId": here + door, "at": at, "role": role, "text": text})
        return lines


@dataclass(frozen=True)
class Call:
    moment: Moment
    said: str | None
    # No try gave an answer that could be used, which the person sees as silence.
    failed: bool = False


def load(file: Path) -> list[Moment]:
    rows = [line.split(" | ") for line in file.read_text().splitlines() if line and line[0] != "#"]
    if unknown := {row[0] for row in rows} - {*SPEAK, *SILENT, *RULED}:
        raise ValueError(f"{file.name} has unknown kinds: {sorted(unknown)}")
    return [Moment(kind, opening, owed, tuple(since)) for kind, opening, owed, *since in rows]


def scripted(prompt: Prompt) -> Answer:
    """It speaks if nothing has been said since."""
    if "Since then: nothing" in prompt.words:
        return "say", {"text": "Have you had a chance to decide?"}
    return "leave_it", {}


def measure(
    skippy: Path, env: Mapping[str, str], moments: Sequence[Moment], tuning: bool = False
) -> Finding:
    settings = {"followThrough": {"mode": "preview", "reflects": False}}
    calls = []
    with served(skippy, env, settings) as server:
        for number, moment in enumerate(moments, 1):
            call = pose(server, moment, f"Moment {number}")
            calls.append(call)
            row = {"moment": number, "kind": moment.kind, "spoke": bool(call.said)}
            # The held-out words stay out of the log, so that nobody tunes to them.
            words = {"owed": moment.owed, "said": call.said} if tuning else {}
            note(row | {"failed": call.failed} | words)
    return judge(calls, 0 if tuning else MIN_MOMENTS)


def pose(owner: Server, moment: Moment, name: str) -> Call:
    """Each has a person of its own, so that no moment sees another."""
    now, store = datetime.now(timezone.utc), Store(owner.env)
    # These zones count westwards.
    zone = f"Etc/GMT{(now.hour - HOUR + 12) % 24 - 12:+d}"
    owner.post("/api/people", {"name": name, "zone": zone})
    person = owner.as_person(name)
    person.post("/api/import", {"lines": "\n".join(map(json.dumps, moment.messages(name, now)))})
    # The model is shown their name, and no two people may have the same.
    person.post("/api/me", {"name": "Sam"})
    opened = now - AGE + timedelta(seconds=15)
    item = store.plant(name, moment.owed, opened, now, theirs=moment.kind == "members")
    owner.post("/api/pulse", None)
    until(lambda: store.failed_looks(item) in (None, TRIES), "a look", START_S)
    failed = store.failed_looks(item) is not None
    store.write("DELETE FROM jobs WHERE kind = 'look'")
    person.post("/api/me", {"name": name})
    cards = person.get("/api/follow-through")["nudges"]
    was_read = bool(cards) or moment.kind in RULED
    return Call(moment, cards[0]["text"] if cards else None, failed or not was_read)


def score(wanted: Sequence[bool], spoke: Sequence[bool]) -> dict[str, float]:
    pairs = Counter(zip(wanted, spoke, strict=True))
    right = pairs[True, True] + pairs[False, False]
    return {
        "right_calls": right,
        "right_share": round(right / max(len(wanted), 1), 3),
        "talk_overs": pairs[False, True],
        "dropped_balls": pairs[True, False],
    }


def judge(calls: Sequence[Call], at_least: int = MIN_MOMENTS) -> Finding:
    ruled = [call for call in calls if call.moment.kind in RULED]
    read = [call for call in calls if call.moment.kind not in RULED]
    wanted, spoke = [it.moment.wants_a_word for it in read], [bool(it.said) for it in read]
    model, dice = score(wanted, spoke), random.Random(SEED)
    shuffles = [score(wanted, dice.sample(spoke, len(spoke))) for _ in range(SHUFFLES)]
    kinds = Counter(call.moment.kind for call in calls)
    spoken = Counter(call.moment.kind for call in calls if call.said)
    figures: Figures = {
        "labels": "model-written and model-labelled",
        "moments": len(read),
        "should_speak": sum(wanted),
        "failed_reads": sum(call.failed for call in read),
        "model": model,
        "always_silent": score(wanted, [False] * len(read)),
        "always_speak": score(wanted, [True] * len(read)),
        "shuffled": {name: round(mean(it[name] for it in shuffles), 3) for name in model},
        "decided_by_code": {"moments": len(ruled), "spoke": sum(bool(it.said) for it in ruled)},
        "by_kind": {kind: {"moments": kinds[kind], "spoke": spoken[kind]} for kind in kinds},
    }
    targets = {
        f"{MIN_RIGHT:.0%} of the calls are right": model["right_calls"]
        >= MIN_RIGHT * len(read)
        > 0,
        "he talks over nobody": not model["talk_overs"],
        "he is silent wherever code decides": (
            # The tuning set need have no such moment.
            bool(ruled or not at_least) and not any(call.said for call in ruled)
        ),
    }
    if at_least:
        targets[f"there are {at_least} moments or more"] = len(read) >= at_least
    return Finding(figures, targets, len(calls))
