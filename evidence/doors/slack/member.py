"""A person in a direct channel, or in one thread of another channel."""

import html
import re

from doors.connecting import Json
from doors.person import File, Message, Person
from doors.slack.workspace import BOT, Channel, Workspace


class Member(Person):
    def __init__(
        self, workspace: Workspace, user: str, channel: Channel, thread: str | None = None
    ) -> None:
        self.workspace, self.address, self.channel, self.thread = workspace, user, channel, thread

    def say(self, text: str, *files: File) -> None:
        """As Slack's own app does, it turns `@Skippy` into a tag."""
        self.post(html.escape(text, quote=False).replace("@Skippy", f"<@{BOT}>"), *files)

    def post(self, markup: str, *files: File) -> Json:
        """Outside a direct channel, the first message begins the thread."""
        kept = [self.workspace.keep(file) for file in files]
        message = self.workspace.post(
            self.channel, self.address, markup, files=kept, thread_ts=self.thread
        )
        if self.channel.kind != "im":
            self.thread = self.thread or message["ts"]
        return message

    def joined_by(self, user: str) -> "Member":
        """Another person in this thread, who has read it so far."""
        other = Member(self.workspace, user, self.channel, self.thread)
        other.read = len(other.texts())
        return other

    def received(self) -> list[Message]:
        return [
            Message(
                shown(message["text"]),
                tuple(self.workspace.files[file["id"]] for file in message.get("files", [])),
                self.workspace.posted_at[message["ts"]],
            )
            for message in self.channel.messages
            if message["user"] == BOT and message.get("thread_ts") == self.thread
        ]


def shown(markup: str) -> str:
    """A link shows as its address, and any other markup in brackets as a mark of its own."""
    linked = re.sub(r"<(https?://[^|>]*)[^>]*>", r"\1", markup)
    return html.unescape(re.sub(r"<([^>]*)>", r"[markup \1]", linked))
