from finding import Figures
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling
from tiers.asks import ASKS, Ask, Outcome, judge
from tiers.rules import SONNET
from tiers.service import SNAPSHOT, Serving


def matching(ask: Ask) -> Outcome:
    servings = [
        Serving(it + SNAPSHOT, "low" if it == SONNET else None, 900, 600, "user", 9, None, "Hi.")
        for it in ask.models
    ]
    counts = {"inputTokens": 900, "cachedTokens": 600, "outputTokens": 9, "cost": 0.01}
    trace: Figures = {
        "tier": ask.tier,
        "tierReason": ask.reason,
        "assessment": {} if ask.assess else None,
        "servings": [{"model": serving.model} | counts for serving in servings],
    }
    return Outcome(servings, {"model": servings[-1].model, "reply": "Hi."}, trace)


def served(asks: list[Ask]) -> Figures:
    return {"outcomes": {ask.name: matching(ask) for ask in asks}, "refusals": []}


def faults(ask: Ask) -> list[tuple[str, str, str, object]]:
    other_effort = None if ask.models[-1] == SONNET else "low"
    uncached = ("uncached", "earlier messages", "/servings/-1/cached_up_to", "system")
    return [
        ("skipped", "served by", "", GONE),
        ("another model", "served by", "/servings/-1/model", "claude-haiku"),
        ("the alias is echoed", "the answer", "/answer/model", ask.models[-1]),
        ("blanked answers", "the answer", "/answer/reply", ""),
        ("another model is traced", "the trace has", "/trace/servings/0/model", "claude-haiku"),
        ("miscounted", "the trace has", "/trace/servings/0/cachedTokens", 0),
        ("free", "the trace has", "/trace/servings/0/cost", 0),
        ("another reason", "the trace says", "/trace/tierReason", "fellBack"),
        ("misassessed", "the trace says", "/trace/assessment", None if ask.assess else {}),
        ("the wrong effort", "only the everyday", "/servings/-1/effort", other_effort),
        *([uncached] if ask.finds_cache else []),
    ]


BREAKS = {"a refusal": edit("refused", {"refusals/+": "prefill"})} | {
    f"{fault} ({ask.name})": edit(f"{ask.name}: {fails}", {f"outcomes/{ask.name}{path}": value})
    for ask in ASKS
    for fault, fails, path, value in faults(ask)
}

CONTROLS = [Control("tiers", calling(judge), lambda: served(ASKS), lambda: served([]), BREAKS)]
