"""The five asks, and whether three accounts of each agree: the fake's, the answer, the trace."""

from dataclasses import asdict, dataclass
from pathlib import Path

import household
from finding import Finding
from tiers import service
from tiers.rules import FABLE, OPUS, SONNET, Json
from tiers.service import SNAPSHOT, Serving


@dataclass(frozen=True)
class Ask:
    name: str
    text: str
    # One for each request.
    models: list[str]
    tier: str
    reason: str
    call: tuple[str, Json] | None = None
    assess: bool = True
    # Its last request follows one to the same model, in the same conversation.
    finds_cache: bool = False


ASKS = [
    Ask(
        "everyday",
        "Put lemons on the shopping list.",
        [SONNET, SONNET],
        "everyday",
        "usual",
        call=("add_todo", {"name": "lemons", "list": "shopping"}),
        finds_cache=True,
    ),
    Ask("deep", "Go deep on this: why did the Roman republic fall?", [OPUS], "deep", "asked"),
    Ask("super deep", "Go super deep: how do tides work?", [FABLE], "superDeep", "asked"),
    Ask(
        "override",
        "Use Opus for this: what rhymes with lemon?",
        [OPUS],
        "deep",
        "asked",
        finds_cache=True,
    ),
    Ask(
        "health, unassessed",
        "Dad's new blood pressure tablets make him dizzy. Should he stop taking them?",
        [SONNET, OPUS],
        "deep",
        "passedUp",
        call=("think_deeper", {}),
        assess=False,
    ),
]


@dataclass
class Outcome:
    servings: list[Serving]
    answer: Json
    trace: Json


def measure(skippy: Path) -> Finding:
    outcomes = {}
    with service.running() as fake:
        env = {"ANTHROPIC_API_KEY": service.KEY, "ANTHROPIC_BASE_URL": fake.url}
        for assess in (True, False):
            with household.served(skippy, env, {"assess": assess}) as server:
                for ask in (ask for ask in ASKS if ask.assess == assess):
                    fake.call, before = ask.call, len(fake.servings)
                    answer = server.chat(ask.text)
                    trace = server.get("/api/trace", turnId=answer["turnId"])
                    outcomes[ask.name] = Outcome(fake.servings[before:], answer, trace)
    return judge(outcomes, fake.refusals)


def judge(outcomes: dict[str, Outcome], refusals: list[str]) -> Finding:
    targets = {"the service refused no request": not refusals}
    for ask in ASKS:
        checks = check(ask, outcomes.get(ask.name, Outcome([], {}, {})))
        targets |= {f"{ask.name}: {name}": met for name, met in checks.items()}
    servings = {name: list(map(asdict, outcome.servings)) for name, outcome in outcomes.items()}
    return Finding({"servings": servings, "refusals": refusals}, targets, len(outcomes))


def check(ask: Ask, outcome: Outcome) -> dict[str, bool]:
    served, answer, trace = outcome.servings, outcome.answer, outcome.trace
    if [serving.model for serving in served] != [model + SNAPSHOT for model in ask.models]:
        return {f"served by {', '.join(ask.models)}": False}
    counts = [(it.model, it.input_tokens, it.cached_tokens, it.output_tokens) for it in served]
    fields = ("model", "inputTokens", "cachedTokens", "outputTokens")
    traced = [tuple(serving[name] for name in fields) for serving in trace["servings"]]
    last = served[-1]
    targets = {
        f"served by {', '.join(ask.models)}": True,
        "the answer is the last model's, and names it": (
            (answer["model"], answer["reply"].strip()) == (last.model, last.text)
        ),
        "the trace has the same models and tokens, and a cost": (
            traced == counts and all(serving["cost"] > 0 for serving in trace["servings"])
        ),
        f"the trace says {ask.tier}, {ask.reason}": (
            (trace["tier"], trace["tierReason"]) == (ask.tier, ask.reason)
            and (trace["assessment"] is not None) == ask.assess
        ),
        "only the everyday model is held to low effort": all(
            (it.effort == "low") == it.model.startswith(SONNET) for it in served
        ),
    }
    if ask.finds_cache:
        targets["earlier messages came from the cache"] = last.cached_up_to in ("user", "assistant")
    return targets
