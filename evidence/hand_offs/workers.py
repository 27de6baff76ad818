"""How soon a worker starts, and what a kill of Skippy leaves of a task."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from conversation.speaker import messages
from doors.connecting import Json
from doors.home import all_answers
from doors.model import Prompt
from doors.slack.service import Slack
from doors.waiting import until
from ear.assistant import AssistantError
from finding import Finding, note
from hand_offs.house import ENDING, House, is_a_workers, moved_in

AGENTS = ["builtIn", "claudeCode", "codex"]
STARTS, MAX_START_S = 5, 2
# For the processes of a group that has been killed to go.
DYING_S = 5
ASK = "Find the code"


@dataclass(frozen=True)
class Kill:
    agent: str
    moment: str
    # The states in which the task may end.
    outcomes: tuple[str, ...] = ("done",)
    changes: bool = False
    after_ms: int = 0

    def __str__(self) -> str:
        late = f" + {self.after_ms} ms" if self.after_ms else ""
        return f"{self.agent}{', changing' if self.changes else ''}, {self.moment}{late}"


KILLS = [
    Kill("claudeCode", "before it is stored"),
    Kill("claudeCode", "before he says that he is on it"),
    *(Kill(agent, "at work") for agent in AGENTS),
    *(Kill(agent, "at work", ("failed",), changes=True) for agent in AGENTS),
    Kill("claudeCode", "at work, twice", ("failed",)),
    *(Kill("codex", "as it ends", after_ms=ms) for ms in (0, 10, 20, 30, 50, 100)),
    *(Kill("claudeCode", "as it ends", ("done", "failed"), True, ms) for ms in (10, 30, 50)),
    Kill("claudeCode", "once the result has arrived"),
]


@dataclass
class Aftermath:
    nonce: str
    # The open ones first, and then the latest.
    tasks: list[Json]
    # What reached the person, and what the record has of the conversation.
    told: list[str]
    record: list[str]
    briefings: int
    # The worker's, after the kill and at the end.
    processes_left: int


def measure(skippy: Path) -> Finding:
    starts, kills = {}, {}
    for agent in AGENTS:
        with moved_in(skippy) as house:
            starts[agent] = [round(1000 * start_s(house, agent, n)) for n in range(STARTS)]
    for kill in KILLS:
        with moved_in(skippy) as house:
            kills[str(kill)] = survive(house, kill)
        checks = grade(kill, kills[str(kill)])
        note({"kill": str(kill), "failed": [name for name, met in checks.items() if not met]})
    return judge(starts, kills)


def judge(starts_ms: dict[str, list[int]], kills: dict[str, Aftermath]) -> Finding:
    targets = {
        f"{agent} starts within {MAX_START_S} s": (
            len(starts_ms.get(agent, [])) == STARTS and max(starts_ms[agent]) <= 1000 * MAX_START_S
        )
        for agent in AGENTS
    }
    graded = [grade(kill, kills.get(str(kill), Aftermath("", [], [], [], 0, 0))) for kill in KILLS]
    for name in graded[0]:
        targets[f"after each of {len(KILLS)} kills, {name}"] = all(it[name] for it in graded)
    figures = {
        "starts": {
            agent: {"median_ms": median(times), "slowest_ms": max(times)}
            for agent, times in starts_ms.items()
            if times
        },
        "kills": {kill: it.tasks[0]["state"] if it.tasks else None for kill, it in kills.items()},
    }
    return Finding(figures, targets, len(kills) + sum(map(len, starts_ms.values())))


def grade(kill: Kill, after: Aftermath) -> dict[str, bool]:
    task = after.tasks[0] if after.tasks else {}
    told, recorded = (list(filter(ENDING.match, texts)) for texts in (after.told, after.record))
    word, is_done = "".join(told[:1]), task.get("state") == "done"
    return {
        "there is one task, and one last word of it": (
            len(after.tasks) == 1 and told == recorded == [task["result"]]
        ),
        "that word is the result or an honest failure": (
            task.get("state") in kill.outcomes
            and (after.nonce in word) == is_done
            and (is_done or "I was stopped while it ran" in word)
        ),
        "no change is begun twice": not kill.changes or after.briefings == 1,
        "no process of the worker is left": not after.processes_left,
    }


def start_s(house: House, agent: str, number: int) -> float:
    """From the person's message until the worker has its brief."""
    house.employ(agent)
    house.hide()
    house.worker_reads_the_report()
    asked = time.monotonic()
    house.server.chat(house.hands_off(f"{ASK}, try {number}"))
    house.ended()
    return min((at for at in briefings(house) if at > asked), default=asked + 3600) - asked


def briefings(house: House) -> list[float]:
    built_in = [it.at for it in list(house.model.prompts) if is_a_workers(it) and not it.step]
    return built_in + [run["at"] for run in house.agent.runs()]


def survive(house: House, kill: Kill) -> Aftermath:
    """Asks in Slack, kills Skippy and starts him again."""
    owner, model, nonce = house.open(Slack()).account.owner, house.model, house.hide()
    house.employ(kill.agent)
    house.hands_off(ASK, changes=kill.changes)
    house.worker_reads_the_report()
    house.agent.hold()

    def is_the_moment(prompt: Prompt) -> bool:
        if kill.moment.startswith("before"):
            return prompt.words == ASK and prompt.step == ("stored" not in kill.moment)
        return is_a_workers(prompt)

    model.stalls = is_the_moment
    owner.say(ASK)
    if kill.moment.startswith("before"):
        until(lambda: any(map(is_the_moment, model.prompts)), "the model to be asked")
    else:
        owner.reply()
        until(lambda: briefings(house), "a worker to start")
    if kill.moment in ("as it ends", "once the result has arrived"):
        house.agent.release()
        time.sleep(kill.after_ms / 1000)
    if kill.moment == "once the result has arrived":
        owner.reply()
    if kill.moment == "at work, twice":
        house.restart()
        house.agent.run(1)
    house.kill()
    outlived = processes_left(house)

    model.stalls = lambda _: False
    house.agent.release()
    house.start()
    task = house.ended()
    until(lambda: any(map(ENDING.match, owner.texts())), "the task's last word")
    told = all_answers(owner)
    record = [message["text"] for message in messages(house.server, task["conversationId"])]
    left = outlived + processes_left(house)
    return Aftermath(nonce, house.tasks(), told, record, len(briefings(house)), left)


def processes_left(house: House) -> int:
    with suppress(AssistantError):
        until(lambda: not house.agent.processes(), "the worker to go", DYING_S)
    return len(house.agent.processes())


def all_gone(house: House) -> bool:
    return not processes_left(house)
