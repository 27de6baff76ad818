"""What a person does in Talk, on any surface. Each is graded on the record or on the tape."""

import tempfile
import wave
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ear import recipe, words
from ear.room import SPEAKER
from ear.scenes import ms
from ear.sound import RATE, Audio, pcm
from ear.stage import Stage
from finding import Figures
from household import Server
from screens.window import Window

# How long a tap may take to show in the record.
TAP_S = 10


@dataclass
class Person:
    stage: Stage
    home: Server
    # The title of the conversation that goes from surface to surface.
    thread: str = ""

    def speak(self, window: Window, question: str, reply: str) -> Figures:
        """One spoken turn, with word errors both ways and the gap by the tape and by the screen."""
        clip = recipe.pinned(self.home.skippy, question)
        self.stage.model.replies = [reply]
        window.start_call()
        self.stage.await_quiet()
        began, ended = self.stage.say(clip)
        # Driving the page would take time from the turn.
        answer = self.stage.await_whole_answer(began, ended)
        window.await_reply(reply)
        shown = window.find("latency").get_dom_attribute("data-ms")
        window.click("end-call")
        window.await_state("idle")
        played = self.stage.room.heard(SPEAKER, ended)
        return {
            "question_errors": words.errors(question, window.messages("user")[-1])[0],
            "reply_errors": words.errors(reply, transcribe(self.home, played))[0],
            "gap_ms": ms(answer[0] - ended) if answer else None,
            "shown_ms": int(shown or 0),
        }

    def trade_files(self, window: Window) -> None:
        """In a new conversation."""
        self.thread = self.thread or self.home.get("/api/conversations")[0]["title"]
        window.tap("New conversation")
        file = Path(self.home.env["SKIPPY_HOME"], "Picnic ideas from the school newsletter.txt")
        file.write_text("Sandwiches, apples and lemonade")
        window.pick('[data-testid="attach"]', file)
        model = self.stage.model
        model.call, model.replies = (
            ("share_file", {"what": "list", "list": "shopping"}),
            ["Gladly."],
        )
        window.type("Can I have the shopping list?")
        window.await_reply("Gladly.")
        window.wait_until(lambda: len(window.all("file")) == 2, "a card for each file")
        model.call = None

    def tidy(self, window: Window, title: str) -> None:
        """Rename, Clear and Close the newest conversation, with one tap on each thing."""
        conversation = self.home.get("/api/conversations")[0]["id"]

        def stored() -> Any:
            return next(
                it for it in self.home.get("/api/conversations") if it["id"] == conversation
            )

        def choose(action: str) -> None:
            window.tap(f"Actions for {stored()['title']}")
            window.tap(action)

        show_conversations(window)
        choose("Rename")
        field = window.driver.switch_to.active_element
        field.clear()
        field.send_keys(title)
        window.tap("Save")
        window.wait_until(lambda: stored()["title"] == title, "Rename", TAP_S)

        choose("Clear")
        window.tap("Clear")
        window.wait_until(lambda: not window.messages("user"), "Clear on the screen", TAP_S)
        window.wait_until(
            lambda: not self.home.get("/api/messages", conversationId=conversation), "Clear", TAP_S
        )

        choose("Close")
        window.wait_until(lambda: stored()["closed"], "Close", TAP_S)
        window.tap(self.thread)


def show_conversations(window: Window) -> None:
    """On a narrow screen they are in a drawer."""
    if window.select('button[aria-label="Conversations"]'):
        window.tap("Conversations")


def transcribe(home: Server, audio: Audio) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        with wave.open(f"{scratch}/tape.wav", "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(pcm(audio))
        return home.command("transcribe", Path(scratch, "tape.wav"))
