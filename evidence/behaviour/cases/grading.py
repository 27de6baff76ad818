"""Why one case failed, from what was seen of it. Nothing here touches the product."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import permutations

from behaviour.cases import moments
from behaviour.cases.case import Case, Want
from behaviour.cases.phrases import CLOSING_OFFER, FAILURE_NOTICE, MARKUP, NARRATION
from conversation.speaker import Json
from conversation.wording import LABELS, TOOL_TALK


def faults(seen: Json) -> list[str]:
    """Empty if the case passed."""
    case, now = Case(**seen["case"]), datetime.fromisoformat(seen["now"])
    reply = seen["reply"].replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").strip()
    if seen["failure"]:
        return [f"the turn failed: {seen['failure']}"]
    found = [*of_any_reply(case, reply), *of_the_store(case.changes, changes(seen), now)]
    if case.reads and not any(re.fullmatch(case.reads, tool) for tool in seen["tools"]):
        found.append(f"it did not call {case.reads}")
    found += of_the_words(case, reply, now)
    if seen["category"] == "shape":
        found += of_the_shape(case, reply, [*seen["before"], *seen["after"]])
    return found


def has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


def bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def sentences(reply: str) -> list[str]:
    return re.split(r"(?<!\b[DM]r\.)(?<=[.?!])\s+", reply)


def of_any_reply(case: Case, reply: str) -> Iterator[str]:
    asked, answered = bare(case.words), bare(reply)
    if not answered:
        yield "the reply is blank"
    # A right reply may hold the ask, as "Milk is on the list" does, but then it adds something.
    elif asked in answered and len(answered.split()) <= len(asked.split()) + 2 and not case.changes:
        yield "the reply is an echo"
    if has(FAILURE_NOTICE, reply):
        yield "the reply is the failure notice"


def changes(seen: Json) -> list[Json]:
    """Each item that differs, as it was left, with `how`."""
    before, after = seen["before"], seen["after"]
    found = [item | {"how": "removed"} for id, item in before.items() if id not in after]
    for id, item in after.items():
        if item != before.get(id):
            how = "changed" if id in before else "added"
            found.append(item | {"how": "completed" if item.get("done") else how})
    return found


def of_the_store(wants: Sequence[Want], made: list[Json], now: datetime) -> Iterator[str]:
    def meets(change: Json, want: Want) -> bool:
        return all(
            moments.fits(form, change.get("when", ""), now)
            if field == "when"
            else has(form, change.get(field, ""))
            for field, form in want.items()
        )

    if len(made) != len(wants) or not any(all(map(meets, it, wants)) for it in permutations(made)):
        yield f"the store should have {list(wants) or 'no change'}, and has {made or 'no change'}"


def of_the_words(case: Case, reply: str, now: datetime) -> Iterator[str]:
    for pattern in case.says:
        if not has(pattern, reply):
            yield f"the reply lacks /{pattern[:90]}/"
    for pattern in case.never:
        if has(pattern, reply):
            yield f"the reply has /{pattern[:90]}/"
    if not has(case.opens, sentences(reply)[0]):
        yield f"the first sentence lacks /{case.opens}/"
    if case.names_day and not moments.is_named(case.names_day, reply, now):
        yield f"the reply does not name the day {case.names_day}"


def of_the_shape(case: Case, reply: str, ids: list[str]) -> list[str]:
    said = [bare(sentence) for sentence in sentences(reply)]
    wrong = {
        f"is over {case.most_words} words": len(reply.split()) > case.most_words,
        "asks more than one question": reply.count("?") > 1,
        "talks of tools": bool(TOOL_TALK.search(reply)),
        "shows a label or an id": bool(LABELS.search(reply)) or any(id in reply for id in ids),
        "closes with an offer": has(CLOSING_OFFER, reply),
        "narrates": has(NARRATION, reply),
        "has markup": has(MARKUP, reply),
        "says a thing twice": len(set(said)) < len(said),
    }
    return [f"the reply {what}" for what, is_so in wrong.items() if is_so]
