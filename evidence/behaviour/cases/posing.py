"""Poses cases to the real product, and keeps what came of each."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from behaviour.cases.belongings import belongings, furnish
from behaviour.cases.case import Case
from behaviour.cases.grading import faults
from behaviour.cases.pools import Round
from behaviour.stage import Stage, staged
from conversation.speaker import Json
from ear.assistant import AssistantError
from finding import note
from follow_through.store import Store
from household import Server, ask

CONVERSATION = "case"


def observe(
    skippy: Path, model: Mapping[str, str], rounds: Sequence[Round], shows: bool = False
) -> Json:
    """Only with `shows` are a case's words told, so that held-out ones stay unread."""
    observed: list[list[Json]] = []
    with staged(skippy, model) as stage:
        for number, each in enumerate(rounds, 1):
            observed.append([])
            for category, case in each:
                seen = pose(stage, case) | {"category": category}
                observed[-1].append(seen)
                verdict = "FAIL" if faults(seen) else "pass"
                note(f"{verdict}  round {number}, {category}, {seen['seconds']:.1f} s")
                if shows:
                    show(seen)
    categories = list(dict.fromkeys(category for each in rounds for category, _ in each))
    return {"categories": categories, "rounds": observed}


def pose(stage: Stage, case: Case) -> Json:
    with stage.visitor() as (person, start):
        furnish(person, case.given, CONVERSATION, start)
        before = belongings(person, start)
        lead = take_turn(person, case.after) if case.after else None
        now = datetime.now(start.tzinfo).replace(tzinfo=None)
        turn = take_turn(person, case.words)
        after = belongings(person, start)
    if lead:
        turn["calls"] = lead["calls"] + turn["calls"]
        turn["dollars"] += lead["dollars"]
        turn["lead"] = lead["reply"] or lead["failure"]
    return turn | {"case": asdict(case), "now": now.isoformat(), "before": before, "after": after}


def take_turn(person: Server, words: str) -> Json:
    asked, began = ask(words, CONVERSATION), time.monotonic()
    try:
        ended = person.post("/api/chat", asked)
    except AssistantError:
        # This raises in its turn if the fault is not the model's, and no turn was recorded.
        ended = person.get("/api/turn-state", clientTurnId=asked["clientTurnId"])
    seconds = time.monotonic() - began
    trace = person.get("/api/trace", turnId=ended["turnId"])
    servings = trace["servings"]
    return {
        "reply": ended.get("reply", ""),
        "failure": ended.get("error", {}).get("code"),
        "tools": [call["tool"] for call in trace["toolsFired"] if not call["failed"]],
        "calls": calls(person, ended["turnId"]),
        "claims_stopped": trace["claimsStopped"],
        "models": [serving["model"] for serving in servings if serving["model"]],
        "dollars": sum(serving["cost"] for serving in servings),
        "tokens_read": sum(it["inputTokens"] for it in servings),
        "tokens_cached": sum(it["cachedTokens"] for it in servings),
        "seconds": seconds,
    }


def calls(person: Server, turn: str) -> list[str]:
    """No route gives a call's arguments."""
    [steps] = Store(person.env).read("SELECT steps FROM turns WHERE public_id = ?", turn)
    made = (call for step in json.loads(steps or "[]") for call in step)
    return [f"{call['tool']} {call['arguments']} -> {call['result'][:200]!r}" for call in made]


def show(seen: Json) -> None:
    case = seen["case"]
    lines = [f"given: {body}" for _, body in case["given"]]
    if case["after"]:
        lines += [f"first: {case['after']}", f"  and he said: {seen['lead']}"]
    lines += [f"words: {case['words']}", *(f"call:  {call}" for call in seen["calls"])]
    lines += [f"reply: {seen['reply']}", *(f"why:   {fault}" for fault in faults(seen))]
    counts = "tokens_read", "tokens_cached", "claims_stopped"
    lines.append(", ".join(f"{name} {seen[name]}" for name in counts))
    note("".join(f"      {line}\n" for line in lines))
