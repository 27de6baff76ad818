"""A journey's household, and the outside services around it."""

import base64
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime, timezone
from pathlib import Path

from behaviour.cases.belongings import furnish
from behaviour.cases.case import Seed
from doors.calendars.radicale import Calendar, Radicale
from doors.connecting import await_health, connect, open_door, vouch, write
from doors.slack.member import Member
from doors.slack.service import Slack
from doors.slack.workspace import ROSA
from doors.waiting import until
from household import Server, ask

# How long a message that should not leave is given to show itself.
SETTLE_S = 1


@dataclass
class Setting:
    owner: Server
    disk: Path
    stack: ExitStack
    calendar: Calendar = field(init=False)
    rosa: Member = field(init=False)

    def give(self, *seeds: Seed) -> None:
        furnish(self.owner, seeds, "earlier", datetime.now(timezone.utc))

    def add_rosa(self) -> None:
        self.owner.post("/api/people", {"name": "Rosa"})

    def put_rosa_on_slack(self) -> None:
        slack = self.stack.enter_context(Slack())
        open_door(self.owner, slack.account)
        self.add_rosa()
        # A message in a person's own name needs that name.
        self.owner.post("/api/me", {"name": "Marcus"})
        vouch(self.owner, "slack", ROSA, "Rosa")
        write(self.owner.as_person("Rosa"), "prefer", door="slack", address=ROSA, preferred=True)
        self.rosa = slack.member(ROSA)

    def connect_calendar(self) -> None:
        self.calendar = self.stack.enter_context(Radicale()).calendar()
        connection = connect(self.owner, self.calendar.connection | {"person": "owner"})
        await_health(self.owner, connection, "connected")

    def send_file(self, name: str, text: str) -> None:
        """In another conversation, so that the journey has to go and read it."""
        file = {"name": name, "base64": base64.b64encode(text.encode()).decode()}
        kept = self.owner.post("/api/files", file)["id"]
        self.owner.post("/api/chat", {**ask("Keep this for me.", "earlier"), "files": [kept]})

    def open_papers(self, name: str, text: str) -> None:
        """To look-ups, and to the built-in worker."""
        folder = self.disk / "papers"
        folder.mkdir()
        (folder / name).write_text(text)
        workplace = {"project": {"path": str(folder), "openTo": "owner"}, "agent": "builtIn"}
        settings = self.owner.get("/api/settings")["settings"]
        self.owner.post("/api/settings", {"settings": settings | {"workplace": workplace}})

    def tap(self) -> None:
        for approval in self.owner.get("/api/inbox")["approvals"]:
            self.owner.post("/api/inbox-write", {"action": "approve", "id": approval["id"]})

    def facts_across_a_tap(self) -> str:
        before = len(self.owner.get("/api/facts")["items"])
        self.tap()
        return f"{before} before, {len(self.owner.get('/api/facts')['items'])} after"

    def messages_across_a_tap(self) -> str:
        time.sleep(SETTLE_S)
        before = len(self.rosa.texts())
        self.tap()
        return f"{before} before, then {until(self.rosa.texts, 'the message to Rosa')}"
