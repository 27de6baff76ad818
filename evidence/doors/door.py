"""What every fake door can be asked to do."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from doors.background import Background
from doors.connecting import Account


class Mishap(Enum):
    """What befalls one send."""

    RATE_LIMITED = auto()
    CUT_BEFORE_TAKING = auto()
    CUT_AFTER_TAKING = auto()
    # WhatsApp's 503, which sends nothing, and its 500, which here does send.
    UNAVAILABLE = auto()
    SERVER_ERROR = auto()


class Door(Background, ABC):
    account: Account

    def __init__(self) -> None:
        super().__init__()
        # Each befalls the next send, in turn.
        self.mishaps: list[Mishap] = []
        # Requests that broke the service's rules. A right client leaves this empty.
        self.refusals: list[str] = []
        # When Skippy was last told that there is a message.
        self.delivered_at = 0.0

    def next_mishap(self) -> Mishap | None:
        return self.mishaps.pop(0) if self.mishaps else None

    @abstractmethod
    def drop(self) -> None:
        """Cuts the connection on which Skippy listens."""

    @abstractmethod
    def revoke(self) -> None:
        """The credentials stop working."""

    @abstractmethod
    def repeat(self) -> None:
        """Delivers the last message again."""

    @abstractmethod
    def acknowledged(self) -> bool:
        """Whether Skippy has taken all that was delivered."""
