"""Keeps Skippy serving at one address, and notes each time that he stops by himself."""

import os
import signal
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from doors.background import HOST, free_port
from doors.waiting import until
from ear.assistant import Assistant, running
from finding import note

START_S = 120


class Keeper:
    assistant: Assistant

    def __init__(self, skippy: Path, env: Mapping[str, str]) -> None:
        self.skippy, self.env = skippy, env
        self.address = f"{HOST}:{free_port()}"
        self.url = f"http://{self.address}"
        self.running = ExitStack()
        self.crashes = 0
        self.is_serving = False

    def start(self, disk_is_full: bool = False) -> None:
        """On a full disk he may decline to start, if he says why."""
        command = [str(self.skippy), "serve", "--listen", self.address]
        self.assistant = self.running.enter_context(running(command, self.env))
        until(lambda: self.assistant.lines() or self.has_exited(), "Skippy to start", START_S)
        self.is_serving = not self.has_exited()
        if not self.is_serving and not (disk_is_full and "disk is full" in self.errors()):
            self.note_crash("did not start")

    def kill(self) -> None:
        if self.is_serving and (self.has_exited() or "panicked" in self.errors()):
            self.note_crash("crashed")
        with suppress(ProcessLookupError):
            os.killpg(self.assistant.process.pid, signal.SIGKILL)
        self.running.close()
        self.is_serving = False

    def revive(self) -> None:
        if self.has_exited():
            self.kill()
            self.start()

    def has_exited(self) -> bool:
        return self.assistant.process.poll() is not None

    def errors(self) -> str:
        return self.assistant.errors.read_text(errors="replace")

    def note_crash(self, what: str) -> None:
        self.crashes += 1
        note(str(self.assistant.error(what)))
