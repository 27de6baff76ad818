"""Turns on Slack, WhatsApp and mail, and which turn each thing that came back belongs to."""

from collections import defaultdict
from contextlib import ExitStack

from doors.connecting import Json, health, open_door, vouch
from doors.mail import letters, post_office
from doors.mail.post_office import PostOffice
from doors.slack import workspace
from doors.slack.service import Slack
from doors.whatsapp.service import Whatsapp
from endurance import nonces
from endurance.soak.plan import Turn
from household import Server

SLACK = {"owner": workspace.OWNER, "Rosa": workspace.ROSA, "Victor": workspace.STRANGER}
MAIL = {"owner": post_office.OWNER, "Rosa": post_office.ROSA, "Victor": post_office.STRANGER}
DOORS = ("slack", "whatsapp", "mail")
FAILED = "I could not finish that."
UNCONFIRMED = "It may not have arrived"


class Post:
    def __init__(self, stack: ExitStack, server: Server) -> None:
        self.server = server
        self.slack = stack.enter_context(Slack())
        self.whatsapp = stack.enter_context(Whatsapp())
        self.office = stack.enter_context(PostOffice())
        fakes = self.slack, self.whatsapp, self.office
        self.connections = [open_door(server, fake.account) for fake in fakes]
        for door, addresses in (("slack", SLACK), ("mail", MAIL)):
            for person in addresses.keys() - {"owner"}:
                vouch(server, door, addresses[person], person)

    def unconnected(self) -> int:
        return sum(health(self.server, it)["state"] != "connected" for it in self.connections)

    def send(self, turn: Turn) -> None:
        if turn.door == "slack":
            # On the fake's own thread, where Skippy's posts get their stamps too.
            member = self.slack.member(SLACK[turn.person])
            self.slack.loop.call_soon_threadsafe(member.say, turn.words)
        elif turn.door == "whatsapp":
            self.whatsapp.creator.say(turn.words)
        else:
            mail = letters.compose(MAIL[turn.person], post_office.SKIPPY, turn.nonce, turn.words)
            self.office.deliver_verified(mail)

    def received(self, door: str, person: str) -> list[tuple[str, str]]:
        """Each message's subject and text."""
        if door == "mail":
            mails = self.office.sent_to(MAIL[person])
            return [(each.mail["Subject"], each.message.text) for each in mails]
        chat = self.slack.member(SLACK[person]) if door == "slack" else self.whatsapp.creator
        return [("", text) for text in chat.texts()]

    def told(
        self, turns: list[Turn], failed: set[str], alerts: dict[str, list[Json]]
    ) -> tuple[dict[str, list[Json]], list[str]]:
        """What each turn's person was told, by nonce, and what belongs to no turn of theirs."""
        chats: dict[tuple[str, str], list[str]] = defaultdict(list)
        for turn in turns:
            if turn.door in DOORS:
                chats[turn.door, turn.person].append(turn.nonce)
        told: dict[str, list[Json]] = {}
        strays: list[str] = []
        for (door, person), asked in chats.items():
            doubts = [
                alert["text"]
                for alert in alerts[person]
                if alert["heading"] == UNCONFIRMED and door in alert["text"].lower()
            ]
            theirs, left = share_out(asked, self.received(door, person), failed, doubts)
            told |= theirs
            strays += left
        return told, strays


def share_out(
    asked: list[str], received: list[tuple[str, str]], failed: set[str], doubts: list[str]
) -> tuple[dict[str, list[Json]], list[str]]:
    """A failure in a chat and a doubt in the Inbox name no turn, so each stands for any one."""
    told: dict[str, list[Json]] = {nonce: [] for nonce in asked}
    nameless: list[Json] = []
    strays: list[str] = []
    for subject, text in received:
        message = {"kind": "notice" if text.startswith(FAILED) else "reply", "text": text}
        named = nonces.within(subject) or nonces.within(text)
        if named and named[0] in told:
            told[named[0]].append(message)
        elif not named and message["kind"] == "notice":
            nameless.append(message)
        else:
            strays.append(text)
    unconfirmed = [{"kind": "unconfirmed", "text": text} for text in doubts]
    for nonce, messages in told.items():
        if not messages and (source := nameless if nameless and nonce in failed else unconfirmed):
            messages.append(source.pop(0))
    return told, strays + [message["text"] for message in nameless]
