"""A person in one chat with Skippy, on any door."""

import mimetypes
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from doors.waiting import PATIENCE_S, until


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)

    @property
    def media_type(self) -> str:
        return mimetypes.guess_type(self.name)[0] or "application/octet-stream"


@dataclass(frozen=True)
class Message:
    """One of Skippy's, as the person sees it."""

    text: str
    files: tuple[File, ...] = ()
    at: float = field(default_factory=time.monotonic)


class Person(ABC):
    # What the owner vouches for.
    address: str
    patience_s: float = PATIENCE_S
    read = 0

    @abstractmethod
    def say(self, text: str, *files: File) -> None: ...

    @abstractmethod
    def received(self) -> list[Message]:
        """All that Skippy has sent to this chat, oldest first."""

    def texts(self) -> list[str]:
        """Some doors send a file as a message with no words."""
        return [message.text for message in self.received() if message.text]

    def reply(self) -> Message:
        """Waits for the next message with words."""

        def unread() -> list[Message]:
            return [message for message in self.received() if message.text][self.read :]

        message = until(unread, f"a reply to {self.address}", self.patience_s)[0]
        self.read += 1
        return message

    def ask(self, text: str, *files: File) -> Message:
        self.say(text, *files)
        return self.reply()

    def files(self) -> list[File]:
        return [file for message in self.received() for file in message.files]
