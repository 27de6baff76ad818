"""Saying a line on a call or on a text door, and staying for what comes back later."""

import re
import wave
from dataclasses import dataclass
from pathlib import Path

from conversation.speaker import messages
from doors.connecting import Json, conversations
from doors.door import Door
from doors.mail import letters
from doors.mail.post_office import Correspondent
from doors.slack.member import Member
from doors.slack.service import Slack
from doors.slack.workspace import BOT
from doors.waiting import until
from ear.assistant import running
from hand_offs.house import House
from household import Server

# A deadline of a minute, and another for WhatsApp's rate limit.
PATIENCE_S = 150


@dataclass
class Exchange:
    # All that reached the person, in order: progress lines, the reply and a task's last word.
    told: list[str]
    receipts: list[Json]
    conversation: str
    # A transcript of the loudspeaker.
    heard: str = ""


class Written:
    def __init__(self, house: House, door: Door) -> None:
        self.server, self.door, self.person = house.server, door, door.account.owner
        self.person.patience_s = PATIENCE_S

    def say(self, line: str, has_result: bool) -> Exchange:
        def conversation() -> str:
            return next(iter(conversations(self.server, self.door.account.door)), "none yet")

        known = {each["id"] for each in messages(self.server, conversation())}
        told = [self.person.ask(line).text]
        if has_result:
            told.append(self.person.reply().text)
        new = [each for each in messages(self.server, conversation()) if each["id"] not in known]
        return Exchange(told, [it for each in new for it in each["receipts"]], conversation())

    def everything(self) -> list[str]:
        return self.person.texts()

    def strays(self) -> int:
        """How much of what Skippy sent went elsewhere than the person's one chat or thread."""
        if isinstance(self.door, Slack) and isinstance(self.person, Member):
            channels = self.door.workspace.channels.values()
            sent = [it for channel in channels for it in channel.messages if it["user"] == BOT]
            return len(sent) - len(self.person.received())
        if isinstance(self.person, Correspondent):
            first, taken = self.person.written[0]["Message-ID"], self.person.office.submission.taken
            return sum(first not in letters.references(each.mail) for each in taken)
        # A WhatsApp agent has only the one chat.
        return 0


class Aloud:
    """Each line is a call of its own in one conversation, with files for devices."""

    def __init__(self, house: House) -> None:
        self.server, self.speech, self.tape = (
            house.server,
            house.disk / "in.wav",
            house.disk / "out.wav",
        )
        self.told: list[str] = []

    def say(self, line: str, has_result: bool) -> Exchange:
        self.server.command("say", line, "--voice", "ljspeech", "--out", self.speech)
        if has_result:
            stay_on_the_line(self.speech)
        files = "--audio", self.speech, "--out", self.tape
        talk = self.server.skippy, "talk", "--json", "--conversation", "talk", *files
        with running(talk, self.server.env) as call:

            def is_over() -> bool:
                events = [it.get("state", it["type"]) for it in call.events("alert", "state")]
                has_told = "alert" in events and events[-1] == "listening"
                return has_told or call.process.poll() is not None

            until(is_over, "the call to end", PATIENCE_S)
            events = call.events("progress", "replied", "alert", "receipt")
        told = [
            event.get("alert", event)["text"].strip()
            for event in events
            if event["type"] != "receipt"
        ]
        self.told += told
        receipts = [event["receipt"] for event in events if event["type"] == "receipt"]
        heard = transcript(self.server, self.tape) if has_result else ""
        return Exchange(told, receipts, "talk", " ".join(re.findall(r"\w+", heard.lower())))

    def everything(self) -> list[str]:
        return self.told

    def strays(self) -> int:
        """With no door open, a call is the only way out."""
        return 0


def transcript(server: Server, tape: Path) -> str:
    """The tape's header gets its length a moment after the caller has hung up."""

    def is_closed() -> bool:
        written = tape.read_bytes()
        return int.from_bytes(written[4:8], "little") == len(written) - 8

    until(is_closed, "the tape to be closed")
    return server.command("transcribe", tape).strip()


def stay_on_the_line(recording: Path) -> None:
    """A call ends with its recording, so this adds silence."""
    with wave.open(str(recording)) as speech:
        form, frames = speech.getparams(), speech.readframes(speech.getnframes())
    with wave.open(str(recording), "w") as longer:
        longer.setparams(form)
        longer.writeframes(frames + bytes(PATIENCE_S * form.framerate * form.sampwidth))
