"""The conversation of `hand-offs`."""

from finding import Figures
from hand_offs.errand_list import TASKS
from hand_offs.errand_verdict import DOORS, Errands, judge
from hand_offs.lines import Exchange
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling

HUB = "https://hub.example"
EVENT = {"id": "e", "title": "Joiner", "start": "2037-03-07T16:30"}
# The kind that each ask touches, and the item.
QUICK = {
    "todo": ("todo", {"id": "t", "name": "Ring him"}),
    "event": ("event", EVENT),
    "move": ("event", EVENT),
    "reminder": ("reminder", {"id": "r", "text": "Kitchen", "at": "2037-03-07T09:00"}),
    "card": ("card", {"id": "c", "title": "Kitchen job"}),
}
FAILURES = {"failing": "exit status: 1", "stopped": "it was still going at its deadline"}


def run(door: str) -> Errands:
    seen = Errands(degrees=17, hub=HUB, items={kind: [dict(it)] for kind, it in QUICK.values()})

    def say(line: str, kind: str, id: str, reply: str, *later: str) -> None:
        link = "" if door == "voice" else f"\n{HUB}/#item={kind}:{id}"
        summary = " ".join(map(str, seen.item(kind, id).values()))
        receipt = {"kind": kind, "itemId": id, "summary": summary}
        seen.said[line] = Exchange([reply + link, *later], [receipt], "talk")

    for line, (kind, item) in QUICK.items():
        say(line, kind, item["id"], "Done.")
    for number, (line, (agent, fault)) in enumerate(TASKS.items()):
        nonce = seen.nonces[line] = f"purple tiger {number}"
        result = f'I could not finish "it": {FAILURES[line]}' if fault else f'On "it": {nonce}.'
        task = {"id": line, "what": line, "conversationId": "talk", "worker": {"agent": agent}}
        task |= {"state": "failed" if fault else "done", "result": result}
        task |= {"deadline": "2037-03-06T12:01:00Z", "endedAt": "2037-03-06T12:01:05Z"}
        seen.items.setdefault("task", []).append(task)
        say(line, "task", line, "Expect word within 1 minute.", result)
        seen.said[line].heard = "the code is purple tiger"
    seen.said["weather"] = Exchange(["It is 17 degrees."], [], "talk")
    seen.everything = [text for exchange in seen.said.values() for text in exchange.told]
    seen.record = {"talk": list(seen.everything)}
    return seen


def everywhere() -> Figures:
    return {"doors": {door: run(door) for door in DOORS}}


# A fault, words of its target, and the change to one door's errands.
Faults = list[tuple[str, str, str, object]]
ANYWHERE: Faults = [
    ("skipped door", "the to-do", "", GONE),
    ("blanked answers", "each quick ask", "/said/*/told/*", ""),
    ("a second conversation", "it is all one", "/said/card/conversation", "other"),
    ("two replies", "each quick ask", "/said/todo/told/+", "Done."),
    ("no to-do", "the to-do", "/items/todo", []),
    ("not moved", "the event", "/items/event/0/start", "2037-03-07T15:00"),
    ("a new event", "the event", "/said/move/receipts/0/itemId", "f"),
    ("the wrong hour", "the reminder", "/items/reminder/0/at", "2037-03-07T21:00"),
    ("no card", "the card", "/items/card", []),
    ("a task too many", "there is one task", "/items/task/+", {"id": "twin"}),
    ("a skipped task", "codex: the nonce", "/said/codex/receipts", []),
    ("another worker", "claudeCode: the nonce", "/items/task/0/worker/agent", "codex"),
    ("another nonce", "codex: the nonce", "/nonces/codex", "purple tiger 9"),
    ("told twice", "builtIn: the nonce", "/everything/+", 'On "it": purple tiger 2.'),
    ("not recorded", "builtIn: the nonce", "/record/talk", []),
    ("a failure is called done", "a failing worker", "/items/task/3/state", "done"),
    ("given up late", "a stopped worker", "/items/task/4/endedAt", "2037-03-06T12:01:06Z"),
    ("given up early", "a stopped worker", "/items/task/4/endedAt", "2037-03-06T12:00:59Z"),
    ("a process is left", "no process", "/processes_left", 1),
    ("a progress line", "the weather", "/said/weather/told", ["On it.", "It is 17 degrees."]),
    ("a link to another item", "every link", "/said/todo/receipts/0/summary", "Milk"),
    ("no link at all", "every link", "/said/*/receipts", []),
    *((f"{it} has no time", f"{it}: he says", f"/said/{it}/told/0", "On it.") for it in TASKS),
]
ALOUD: Faults = [
    ("the gist is not said", "the loudspeaker", "/said/codex/heard", ""),
    ("all is said", "the loudspeaker", "/said/codex/heard", "purple tiger in the cupboard"),
]
WRITTEN: Faults = [
    ("an extra message", "nothing else", "/everything/+", "Anything else?"),
    ("a message elsewhere", "nothing else", "/strays", 1),
    ("a reply without its link", "every link", "/said/todo/told/0", "Done."),
]
BREAKS = {
    f"{fault} ({door})": edit(f"{door}: {fails}", {f"doors/{door}{path}": value})
    for door in DOORS
    for fault, fails, path, value in ANYWHERE + (ALOUD if door == "voice" else WRITTEN)
}

CONTROLS = [
    Control("hand-offs/conversation", calling(judge), everywhere, lambda: {"doors": {}}, BREAKS)
]
