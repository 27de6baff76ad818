"""The owner on a real service. evidence/README.md describes the file of accounts."""

import imaplib
import json
import smtplib
import ssl
import sys
import time
from email.message import EmailMessage
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

from addresses import is_loopback
from doors.background import HOST
from doors.connecting import Account, Json
from doors.mail import letters
from doors.person import File, Message, Person
from doors.slack.member import shown
from ear.assistant import AssistantError

# Between two looks for a reply, so as to stay within a service's rate limit.
POLL_S = 1.5


def accounts(file: Path) -> dict[str, Account]:
    listed = json.loads(file.read_text())
    return {door: Account(door, it["connection"], owner(it)) for door, it in listed.items()}


def is_elsewhere(account: Account) -> bool:
    return not any(is_loopback(str(value)) for value in account.connection["service"].values())


def owner(account: Json) -> Person:
    me, service = account.get("me", {}), account["connection"]["service"]
    if "token" in me:
        return InSlack(me, service["url"], account["connection"]["secrets"]["botToken"])
    if "password" in me:
        return InMail(me, service["address"])
    return ByHand(me.get("address", ""))


class InSlack(Person):
    """With their own user token, in their direct channel with Skippy."""

    def __init__(self, me: Json, url: str, bot_token: str) -> None:
        self.address, self.token, self.url = me["address"], me["token"], url
        self.bot = self.call("auth.test", bot_token)["user_id"]
        self.channel = self.call("conversations.open", self.token, users=self.bot)["channel"]["id"]
        self.since = ""

    def call(self, method: str, token: str, **form: str) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        with urlopen(Request(f"{self.url}/{method}", urlencode(form).encode(), headers)) as answer:
            body = json.load(answer)
        if not body["ok"]:
            raise AssistantError(f"Slack refused {method}: {body['error']}")
        return body

    def say(self, text: str, *_: File) -> None:
        posted = self.call("chat.postMessage", self.token, channel=self.channel, text=text)
        self.since = self.since or posted["ts"]

    def received(self) -> list[Message]:
        time.sleep(POLL_S)
        wanted = {"channel": self.channel, "oldest": self.since, "limit": "200"}
        history = self.call("conversations.history", self.token, **wanted)["messages"]
        return [Message(shown(it["text"])) for it in history[::-1] if it.get("user") == self.bot]


class InMail(Person):
    """With their own mailbox, in one thread."""

    def __init__(self, me: Json, skippy: str) -> None:
        self.me, self.address, self.skippy = me, me["address"], skippy
        self.opener = ""
        self.replies: dict[bytes, EmailMessage] = {}

    def say(self, text: str, *files: File) -> None:
        if self.replies:
            parent = list(self.replies.values())[-1]
            mail = letters.answer(parent, self.address, self.skippy, text, *files)
        else:
            mail = letters.compose(self.address, self.skippy, "Plans", text, *files)
            self.opener = mail["Message-ID"]
        host, port = place(self.me["smtp"])
        tls = ssl.create_default_context()
        smtp = (
            smtplib.SMTP(host, port) if host == HOST else smtplib.SMTP_SSL(host, port, context=tls)
        )
        with smtp:
            smtp.login(self.address, self.me["password"])
            smtp.send_message(mail)

    def received(self) -> list[Message]:
        time.sleep(POLL_S)
        host, port = place(self.me["imap"])
        tls = ssl.create_default_context()
        imap = (
            imaplib.IMAP4(host, port)
            if host == HOST
            else imaplib.IMAP4_SSL(host, port, ssl_context=tls)
        )
        with imap:
            imap.login(self.address, self.me["password"])
            imap.select(readonly=True)
            wanted = f'FROM "{self.skippy}" HEADER References "{self.opener}"'
            for uid in imap.uid("SEARCH", wanted)[1][0].split():
                if uid not in self.replies:
                    self.replies[uid] = letters.parse(
                        imap.uid("FETCH", uid, "BODY.PEEK[]")[1][0][1]
                    )
        return [letters.opened(mail) for mail in self.replies.values()]


class ByHand(Person):
    """Whoever runs the instrument sends each line, and copies back what came."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.copied: list[Message] = []

    def say(self, text: str, *_: File) -> None:
        print(f"Send: {text}\nThen paste each reply on a line, and an empty line.", file=sys.stderr)
        self.copied += [Message(line) for line in iter(input, "")]

    def received(self) -> list[Message]:
        return self.copied


def place(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    if not parts.hostname or not parts.port:
        raise AssistantError(f"{url} must have a host and a port.")
    return parts.hostname, parts.port
