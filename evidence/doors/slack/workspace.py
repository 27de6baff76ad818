"""Who and what is in the workspace."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

from doors.connecting import Json
from doors.person import File

TEAM, BOT, BOT_ID = "T0FAMILY", "U0SKIPPY", "B0SKIPPY"
OWNER, ROSA, STRANGER = "U0OWNER", "U0ROSA", "U0STRANGER"
NAMES = {BOT: "Skippy", OWNER: "Marcus", ROSA: "Rosa", STRANGER: "Victor"}
EVENT_TYPES = {"im": "im", "mpim": "mpim", "public_channel": "channel", "private_channel": "group"}


@dataclass
class Channel:
    id: str
    kind: str
    name: str = ""
    # The other party of a direct channel.
    user: str = ""
    shared: bool = False
    messages: list[Json] = field(default_factory=list)
    members: set[str] = field(default_factory=lambda: set(NAMES))

    def info(self) -> Json:
        if self.kind == "im":
            return {"id": self.id, "is_im": True, "user": self.user}
        return {
            "id": self.id,
            "name": self.name,
            "is_im": False,
            "is_mpim": self.kind == "mpim",
            "is_private": self.kind != "public_channel",
            "is_member": BOT in self.members,
            "is_ext_shared": self.shared,
        }

    def find(self, ts: str) -> Json | None:
        return next((message for message in self.messages if message["ts"] == ts), None)


class Workspace:
    def __init__(self, announce: Callable[[Json], None]) -> None:
        self.announce = announce
        self.origin = ""
        self.channels: dict[str, Channel] = {}
        self.files: dict[str, File] = {}
        # When each message was posted, by its `ts`, on the monotonic clock.
        self.posted_at: dict[str, float] = {}
        self.last_us = 0

    def direct(self, user: str) -> Channel:
        channel = Channel(f"D{user[1:]}", "im", user=user, members={BOT, user})
        return self.channels.setdefault(channel.id, channel)

    def channel(self, name: str, kind: str = "public_channel", shared: bool = False) -> Channel:
        channel = Channel(f"C0{name.upper()}", kind, name, shared=shared)
        return self.channels.setdefault(channel.id, channel)

    def stamp(self) -> str:
        self.last_us = max(self.last_us + 1, time.time_ns() // 1000)
        return str(Decimal(self.last_us).scaleb(-6))

    def keep(self, file: File, id: str = "") -> Json:
        id = id or f"F{self.stamp().replace('.', '')}"
        self.files[id] = file
        clip: Json = {"subtype": "slack_audio"} if file.media_type.startswith("audio/") else {}
        return clip | {
            "id": id,
            "name": file.name,
            "mimetype": file.media_type,
            "size": len(file.content),
            "url_private_download": f"{self.origin}/files/{id}",
        }

    def store(self, channel: Channel, user: str, text: str, **more: object) -> Json:
        """Puts a message in the history, and tells nobody."""
        message: Json = {"type": "message", "user": user, "text": text, "ts": self.stamp()}
        message |= {name: value for name, value in more.items() if value}
        if "files" in message:
            message["subtype"] = "file_share"
        if parent := channel.find(message.get("thread_ts", "")):
            parent["thread_ts"], parent["latest_reply"] = parent["ts"], message["ts"]
            parent["reply_count"] = parent.get("reply_count", 0) + 1
        self.posted_at[message["ts"]] = time.monotonic()
        channel.messages.append(message)
        return message

    def post(self, channel: Channel, user: str, text: str, **more: object) -> Json:
        message = self.store(channel, user, text, **more)
        self.tell(channel, message)
        return message

    def tell(self, channel: Channel, message: Json) -> None:
        event = message | {"channel": channel.id, "event_ts": message["ts"], "team": TEAM}
        self.announce(event | {"channel_type": EVENT_TYPES[channel.kind]})
        if channel.kind != "im" and f"<@{BOT}>" in message.get("text", ""):
            self.announce(event | {"type": "app_mention"})

    def edit(self, channel: Channel, message: Json, text: str) -> None:
        before, ts = dict(message), self.stamp()
        message |= {"text": text, "edited": {"user": message["user"], "ts": ts}}
        change = {"type": "message", "subtype": "message_changed", "hidden": True, "ts": ts}
        self.tell(channel, change | {"message": message, "previous_message": before})
