"""The one person who can write to an agent, and all that has passed between them."""

import hashlib
import time
import uuid
from collections.abc import Callable

from doors.connecting import Json
from doors.person import File, Message, Person
from doors.whatsapp.rules import CREATOR


class Creator(Person):
    address = CREATOR

    def __init__(self, wake: Callable[[], object]) -> None:
        self.wake = wake
        # Each is its field's name, `messages` or `statuses`, and the entry. An offset indexes this.
        self.updates: list[tuple[str, Json]] = []
        self.media: dict[str, File] = {}
        self.inbox: list[Message] = []

    def say(self, text: str, *files: File) -> None:
        """A message holds one file, so the text is the last one's caption."""
        for file in files:
            kind = file.media_type.partition("/")[0]
            kind = kind if kind in ("image", "audio") else "document"
            content: Json = {"id": self.keep(file), "mime_type": file.media_type}
            content["sha256"] = hashlib.sha256(file.content).hexdigest()
            if kind != "image":
                content |= {"voice": True} if kind == "audio" else {"filename": file.name}
            self.send(kind, content | ({"caption": text} if text and file is files[-1] else {}))
        if not files:
            self.send("text", {"body": text})

    def send(self, kind: str, content: Json, age_s: int = 0) -> None:
        about = {"id": new_id(), "from": CREATOR, "timestamp": str(int(time.time()) - age_s)}
        self.update("messages", about | {"type": kind, kind: content})

    def update(self, field: str, entry: Json) -> None:
        self.updates.append((field, entry))
        self.wake()

    def sent(self) -> list[Json]:
        return [entry for field, entry in self.updates if field == "messages"]

    def keep(self, file: File) -> str:
        id = uuid.uuid4().hex
        self.media[id] = file
        return id

    def received(self) -> list[Message]:
        return list(self.inbox)


def new_id() -> str:
    return f"wamid.{uuid.uuid4().hex}"
