"""Lives through the plan with the real program, and writes down what can be seen from outside."""

import heapq
import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path

from doors.connecting import await_health, health, vouch, write
from doors.slack import workspace
from doors.slack.member import Member
from doors.waiting import until
from ear.assistant import AssistantError
from finding import Finding
from follow_through.month import plan
from follow_through.month.ledger import Ledger, Sent, instant, judge
from follow_through.month.model import FAILS, Eager
from follow_through.month.plan import DAY, GROUP, MINUTE, PEOPLE, ROSA, Remark, Thread, Twist
from follow_through.reads import LOOK, read_of
from follow_through.scene import START, Scene, scene

DAYS, SEED = 30, 8
# The chance that a held card is tapped, each time that it is seen.
TAPPING = 0.2


def measure(skippy: Path, days: int = DAYS) -> Finding:
    return judge(live_through(skippy, days))


def live_through(skippy: Path, days: int, seed: int = SEED) -> Ledger:
    with scene(skippy) as household:
        month = Month(household, days, seed)
        month.run()
        return month.ledger


class Month:
    def __init__(self, scene: Scene, days: int, seed: int) -> None:
        self.scene, self.now, self.dice = scene, scene.clock.now, random.Random(seed)
        remarks = plan.remarks(days, seed)
        self.ledger = Ledger({it.number: it for remark in remarks for it in remark.matters})
        scene.model.rule = Eager(remarks, self.ledger, self.now, seed)
        self.end = START + days * DAY
        self.agenda: list[tuple[datetime, int, Callable[[], object]]] = []
        self.order = count()
        self.posts_seen = Counter[Thread]()
        self.previews: set[str] = set()
        self.move_in()
        for at, mode in plan.modes(days):
            self.book(at, partial(self.set_mode, mode))
        for remark in remarks:
            self.book(remark.at, partial(self.make, remark))

    def move_in(self) -> None:
        scene = self.scene
        self.slack = scene.open_slack()
        self.connection = scene.house.connections[self.slack]
        for thread in PEOPLE:
            route = "/api/me" if thread == plan.MARCUS else "/api/people"
            scene.owner.post(route, {"name": thread.person, "zone": thread.zone})
            reminder = {"action": "add", "text": "Renew the passport", "at": "2039-01-01T12:00"}
            scene.person(thread.person).post("/api/reminder-write", reminder)
        vouch(scene.owner, "slack", workspace.ROSA, "Rosa")
        channel = self.slack.workspace.channel("family")
        self.in_slack = {
            ROSA: self.slack.member(workspace.ROSA),
            GROUP: Member(self.slack.workspace, workspace.OWNER, channel),
        }
        scene.follow(
            reflects=False,
            dailyBudget=plan.BUDGET,
            quietFrom=str(plan.QUIET_FROM),
            quietUntil=str(plan.QUIET_UNTIL),
        )
        self.say(GROUP, "Hello")
        write(scene.owner, "mark", door="slack", id=channel.id, company="family")

    def book(self, at: datetime, event: Callable[[], object]) -> None:
        heapq.heappush(self.agenda, (at, next(self.order), event))

    def run(self) -> None:
        """Stops for each event, and for each job that can read or speak."""
        self.book(self.end, self.agenda.clear)
        while self.agenda:
            job = self.scene.next_job("closing")
            if job and job <= self.agenda[0][0]:
                self.scene.jump(job)
            else:
                at, _, event = heapq.heappop(self.agenda)
                self.scene.jump(at)
                event()
            self.scene.catch_up()
            self.collect()
            self.look_at_the_screens()

    def set_mode(self, mode: str) -> None:
        self.scene.follow(mode=mode)
        self.ledger.modes.append((self.now(), mode))

    def say(self, thread: Thread, text: str) -> None:
        self.ledger.said.append((self.now(), thread))
        if thread not in self.in_slack:
            self.scene.person(thread.person).chat(text, "hub")
            return
        member = self.in_slack[thread]
        before = len(member.texts())
        member.say(f"@Skippy {text}" if thread == GROUP else text)
        until(lambda: any(map(is_a_reply, member.texts()[before:])), f"a reply to {thread.name}")

    def make(self, remark: Remark) -> None:
        self.say(remark.thread, remark.text)
        due = remark.matters[0].due
        twists: dict[Twist, Callable[[], None]] = {
            Twist.OWNED: partial(self.butt_in, remark.thread),
            Twist.KILLED_IN_THE_LOOK: partial(self.kill_in_the_look, due),
            Twist.DOWN_INTO_THE_NIGHT: partial(self.stay_down, due + 30 * MINUTE),
            Twist.DOWN_FOR_HOURS: partial(self.stay_down, due + timedelta(hours=3)),
            Twist.SLACK_LOCKED_OUT: partial(self.lock_out, due),
        }
        if remark.twist in twists:
            self.book(due - MINUTE, twists[remark.twist])

    def butt_in(self, thread: Thread) -> None:
        self.say(thread, "One more thing")
        self.ledger.events["owned threads in Live"] += self.ledger.mode(self.now()) == "live"

    def kill_in_the_look(self, due: datetime) -> None:
        scene, before = self.scene, len(self.scene.asked(LOOK))
        scene.model.stalls = lambda prompt: read_of(prompt) == LOOK
        scene.jump(due)
        scene.pulse()
        # There is no look if the item was never opened, or the budget is spent.
        with suppress(AssistantError):
            until(lambda: scene.asked(LOOK)[before:], "a look", 1)
            self.ledger.events["kills in the middle of a look"] += 1
        scene.house.kill()
        scene.model.stalls = lambda _: False
        self.start()

    def stay_down(self, end: datetime) -> None:
        self.scene.house.kill()
        self.scene.jump(end)
        self.start()
        self.ledger.events["stretches of downtime"] += 1

    def start(self) -> None:
        self.scene.house.start()
        await_health(
            self.scene.owner, self.connection, "failing" if self.slack.revoked else "connected"
        )

    def lock_out(self, due: datetime) -> None:
        """A nudge is due in Slack. A turn fails, which brings on a health check. Slack is mended
        in the middle of Rosa's night."""
        self.slack.revoke()
        until(
            lambda: "locked" in health(self.scene.owner, self.connection).get("message", ""),
            "the listener to be locked out",
        )
        self.ledger.paths.add("listener")
        self.book(due + 20 * MINUTE, self.fail_a_turn)
        self.book(due + 40 * MINUTE, self.note_the_paths)
        self.book(due + 41 * MINUTE, self.restart)
        # The check comes every five minutes until it is mended, so he is off for most of that.
        self.book(due + 50 * MINUTE, partial(self.mend, plan.local(ROSA, 1, 2)))

    def restart(self) -> None:
        self.scene.house.kill()
        self.start()

    def fail_a_turn(self) -> None:
        with suppress(AssistantError):
            self.scene.owner.chat(FAILS, "failing")

    def note_the_paths(self) -> None:
        if self.scene.store.read("SELECT 1 FROM parcels WHERE attempts > 0"):
            self.ledger.paths.add("sender")
        if any("Slack" in it for it in self.scene.owner.get("/api/status")["troubles"]):
            self.ledger.paths.add("health check")

    def mend(self, at: datetime) -> None:
        self.scene.house.kill()
        self.slack.revoked = False
        self.scene.jump(at)
        self.start()
        # Whatever waited in the post is tried at once, and may be held back.
        with suppress(AssistantError):
            until(lambda: not self.scene.store.read("SELECT 1 FROM parcels"), "the post", 1)

    def collect(self) -> None:
        """What has come by Slack or into an Inbox. Each person dismisses what they have seen."""
        for thread, member in self.in_slack.items():
            texts = member.texts()
            new, self.posts_seen[thread] = texts[self.posts_seen[thread] :], len(texts)
            self.ledger.sent += [Sent(self.now(), thread, it) for it in new if not is_a_reply(it)]
        for thread in PEOPLE:
            person = self.scene.person(thread.person)
            for alert in person.get("/api/inbox")["alerts"]:
                if "Slack" in alert["text"]:
                    self.ledger.notices.add(alert["id"])
                else:
                    self.ledger.sent.append(Sent(self.now(), thread, alert["text"]))
                person.post("/api/inbox-write", {"action": "dismiss", "id": alert["id"]})

    def look_at_the_screens(self) -> None:
        ledger = self.ledger
        for thread in PEOPLE:
            now = self.now()
            view = self.scene.person(thread.person).get("/api/follow-through")
            for item in view["items"]:
                ledger.items[item["id"]] = item
                if item["status"] == "open" and instant(item["due"]) <= now:
                    ledger.open_past_due.add(item["id"])
            for card in view["nudges"]:
                if card["state"] == "preview":
                    self.previews.add(card["id"])
                if card["state"] == "held" and self.dice.random() < TAPPING:
                    self.tap(thread.person, card["id"], card["text"])
        ledger.events["preview cards"] = len(self.previews)

    def tap(self, person: str, card: str, text: str) -> None:
        """At any hour and in any mode, so Skippy may refuse."""
        self.ledger.taps.append((self.now(), text))
        with suppress(AssistantError):
            self.scene.write("send", person, id=card)
        self.scene.catch_up()
        self.collect()


def is_a_reply(text: str) -> bool:
    return text.startswith("What about")
