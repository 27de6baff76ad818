"""A household with a scripted model, a project folder and an agent."""

import re
import secrets
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from doors.connecting import Json, open_door, write
from doors.door import Door
from doors.home import Home
from doors.model import Answer, Prompt, Puppet, Rule
from doors.slack.member import Member
from doors.slack.service import Slack
from doors.slack.workspace import ROSA
from doors.waiting import PATIENCE_S, until
from ear.assistant import SKIPPY, AssistantError, household
from hand_offs.agent import REPORT, Agent

D = TypeVar("D", bound=Door)

ON_IT = "I'm on it."
# How a task's last word begins.
ENDING = re.compile(r'On "|I could not finish "')


class House(Home):
    def __init__(self, stack: ExitStack, skippy: Path, env: Mapping[str, str]) -> None:
        self.stack, self.model = stack, stack.enter_context(Puppet())
        super().__init__({**stack.enter_context(household()), **self.model.env, **env}, skippy)
        self.disk = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        self.project, self.agent = self.disk / "project", Agent(self.disk / "desk")
        self.project.mkdir()

    def settle(self, **changes: object) -> None:
        settings = self.server.get("/api/settings")["settings"]
        self.server.post("/api/settings", {"settings": settings | changes})

    def employ(self, agent: str = "builtIn", open_to: str = "owner", **more: object) -> None:
        """Opens the project to that worker."""
        project = {"path": str(self.project), "openTo": open_to}
        workplace = {"project": project, "agent": agent, "program": str(self.agent.program)}
        self.settle(workplace=workplace | more)

    def open(self, door: D) -> D:
        self.connections[door] = open_door(self.server, self.stack.enter_context(door).account)
        return door

    def add_rosa(self, slack: Slack) -> Member:
        rosa = self.add("Rosa", "slack", ROSA)
        write(rosa, "prefer", door="slack", address=ROSA, preferred=True)
        return slack.member(ROSA)

    def hide(self, report: str = "The code is {}.") -> str:
        """Puts a new nonce where a worker finds it, and gives it."""
        nonce = secrets.token_hex(6)
        (self.project / REPORT).write_text(report.format(nonce))
        return nonce

    def hands_off(self, words: str, **arguments: object) -> str:
        """The model answers these words with a hand-off. Gives the words."""
        self.model.on(words, ON_IT, ("hand_off", {"task": words} | arguments))
        return words

    def worker_does(self, *calls: Answer | Rule) -> None:
        """The built-in worker makes the calls, and reports the last one's result."""
        self.model.when(is_a_workers, lambda prompt: prompt.results[-1], *calls)

    def worker_reads_the_report(self) -> None:
        self.worker_does(("read_path", {"path": f"project/{REPORT}"}))

    def call(self, tool: str, **arguments: object) -> str:
        """One call, in a conversation of its own. Gives what the model got back."""
        words = f"Please try {secrets.token_hex(4)}"
        self.model.on(words, "Anything else?", (tool, arguments))
        self.server.chat(words, words)
        return next(it.results[0] for it in self.model.prompts if it.words == words and it.results)

    def offered(self) -> list[str]:
        """The tools that the owner's next turn is given."""
        self.server.chat("Hello", secrets.token_hex(4))
        return self.model.prompts[-1].tools

    def tasks(self) -> list[Json]:
        """The open ones first, and then the latest."""
        return list(self.server.get("/api/tasks")["items"])

    def ended(self, seconds: float = PATIENCE_S) -> Json:
        """Waits until no task is open, and gives the latest."""

        def all_ended() -> list[Json] | None:
            time.sleep(0.03)  # The routes take 50 requests a second.
            tasks = self.tasks()
            return tasks if all(task["endedAt"] for task in tasks) else None

        return until(all_ended, "the tasks to end", seconds)[0]

    def tap(self) -> list[Any]:
        """Approves all that waits, and gives the receipts."""
        return [self.approve(approval["id"]) for approval in self.inbox("approvals")]

    def approve(self, id: str) -> Any:
        return self.server.post("/api/inbox-write", {"action": "approve", "id": id})


def is_a_workers(prompt: Prompt) -> bool:
    return not prompt.streamed and "## The task" in prompt.words


@contextmanager
def moved_in(skippy: Path = SKIPPY, **env: str) -> Iterator[House]:
    """It fails if Skippy breaks a door's rules."""
    with ExitStack() as stack:
        house = House(stack, skippy, env)
        try:
            house.start()
            yield house
        finally:
            house.kill()
        if refusals := [refusal for door in house.connections for refusal in door.refusals]:
            raise AssistantError(f"A door's fake refused: {refusals}")
