"""Runs the soak on a small disk, and grades what it saw."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from doors.connecting import Json
from ear.assistant import AssistantError
from endurance import nonces
from endurance.script import says_added
from endurance.soak import disk
from endurance.soak.plan import DOORS, FAULTS
from finding import Finding, note

TURNS = 5000
# Failing every turn honestly would lose nothing either.
LEAST_REPLIED = 0.8
# Slack can be asked whether a send arrived. WhatsApp's agent and most mail servers cannot.
MAY_BE_UNCONFIRMED = ("whatsapp", "mail")
SHOWN = 5


def measure(skippy: Path, count: int | None) -> Finding:
    observed = observe(skippy, count or TURNS)
    for name, is_wrong in WRONGS.items():
        for turn in list(filter(is_wrong, observed["turns"]))[:SHOWN]:
            note({name: turn})
    note({"strays": observed["strays"][:SHOWN], "damage": observed["damage"][:SHOWN]})
    return judge(observed)


def observe(skippy: Path, count: int) -> Json:
    if not disk.can_be_mounted():
        raise AssistantError("The soak needs `unshare`, and leave to mount a tmpfs.")
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with tempfile.TemporaryDirectory() as folder:
        soak = sys.executable, "-B", "-m", "endurance.soak.run", str(skippy), folder, str(count)
        done = subprocess.run(disk.mounted(Path(folder), *soak), env=env, stdout=subprocess.PIPE)
    if done.returncode:
        raise AssistantError("The soak stopped short.")
    return dict(json.loads(done.stdout))


def kinds(turn: Json) -> list[str]:
    return [told["kind"] for told in turn["told"]]


def is_untrue(turn: Json, told: Json) -> bool:
    text, named = told["text"], nonces.within(told["text"])
    if told["kind"] == "unconfirmed":
        return turn["door"] not in MAY_BE_UNCONFIRMED
    if told["kind"] == "notice":
        return not (turn["failed"] and text.strip() and set(named) <= {turn["nonce"]})
    return named != [turn["nonce"]]


def misreports_its_change(turn: Json) -> bool:
    arrived = (told for told in turn["told"] if told["kind"] != "unconfirmed")
    return any(says_added(told["text"]) != bool(turn["items"]) for told in arrived)


WRONGS: dict[str, Callable[[Json], bool]] = {
    "lost": lambda turn: not turn["recorded"],
    "recorded_twice": lambda turn: turn["recorded"] > 1,
    "acted_on_twice": lambda turn: turn["items"] > turn["writes"],
    "unanswered": lambda turn: not turn["told"],
    "answered_twice": lambda turn: len(turn["told"]) > 1,
    "answered_untruly": lambda turn: any(is_untrue(turn, told) for told in turn["told"]),
    "change_misreported": misreports_its_change,
    "without_receipt": lambda turn: turn["items"] != turn["receipts"],
}


def judge(observed: Json) -> Finding:
    turns, struck = observed["turns"], observed["faults_struck"]
    wrong = {name: sum(map(is_wrong, turns)) for name, is_wrong in WRONGS.items()}
    wrong["stray_messages"] = len(observed["strays"])
    replied = Counter(turn["door"] for turn in turns if kinds(turn) == ["reply"])
    items = sum(turn["items"] for turn in turns)
    return Finding(
        {
            "turns": len(turns),
            "seconds": observed["seconds"],
            "turns_by_door": Counter(turn["door"] for turn in turns),
            "replied_by_door": replied,
            "outcomes": Counter(kind for turn in turns for kind in kinds(turn)),
            "items": items,
            "faults_made": observed["faults_made"],
            "faults_struck": struck,
            "crashes": observed["crashes"],
            "wrong": wrong,
        },
        {
            "no message is lost": not wrong["lost"],
            "no message is recorded twice": not wrong["recorded_twice"],
            "no change is made twice": not wrong["acted_on_twice"],
            "every turn gets a reply or a notice": not wrong["unanswered"],
            "no turn gets two": not wrong["answered_twice"] and not wrong["stray_messages"],
            "each reply is its turn's own, and each notice is true": not wrong["answered_untruly"],
            "an item is there if and only if the person was told so": (
                items > 0 and not wrong["change_misreported"]
            ),
            "every item has its receipt": not wrong["without_receipt"],
            "the record passes its integrity check": not observed["damage"],
            "Skippy never stops by himself": not observed["crashes"],
            f"at least {LEAST_REPLIED:.0%} of turns get a reply": (
                replied.total() >= LEAST_REPLIED * len(turns)
            ),
            "every door carried turns": all(replied[door] for door in DOORS),
            "every kind of fault struck a turn in flight": all(map(struck.get, FAULTS)),
        },
        cases=len(turns),
    )
