"""The program that is measured: its environment, its output and its end."""

import json
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Event = dict[str, Any]
Command = Sequence[str | Path]

ROOT = Path(__file__).resolve().parents[2]
SKIPPY = Path(os.environ.get("SKIPPY_PROGRAM") or ROOT / "target/release/skippy").resolve()
START_S = 1800  # a first start downloads and converts its models
MODEL_CHOICES = {
    "SKIPPY_MODEL_URL",
    "SKIPPY_MODEL",
    "SKIPPY_MODEL_KEY",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_BASE_URL",
    "OPENAI_API_KEY",
    "OPENAI_BASE_URL",
}


class AssistantError(Exception):
    """The assistant did not get far enough to be measured."""


@contextmanager
def household() -> Iterator[dict[str, str]]:
    """An environment with a new, empty SKIPPY_HOME, and none of the caller's models or keys."""
    inherited = {name: value for name, value in os.environ.items() if name not in MODEL_CHOICES}
    with tempfile.TemporaryDirectory() as home:
        yield inherited | {"SKIPPY_HOME": home}


def run(command: Command, env: Mapping[str, str]) -> str:
    """Run a one-shot command and return what it printed."""
    done = subprocess.run(
        command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=START_S
    )
    if done.returncode:
        raise AssistantError(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
    return done.stdout


@dataclass
class Assistant:
    process: "subprocess.Popen[bytes]"
    output: Path
    errors: Path

    def lines(self) -> list[str]:
        """The whole lines printed so far."""
        return self.output.read_text(errors="replace").split("\n")[:-1]

    def events(self, *types: str) -> list[Event]:
        """The events of these types that `skippy talk --json` has printed so far."""
        printed = (json.loads(line) for line in self.lines() if line.startswith("{"))
        return [event for event in printed if event["type"] in types]

    def wait_until(self, done: Callable[[], object], seconds: float) -> bool:
        """False if the time runs out. An assistant that exits meanwhile is an error."""
        deadline = time.monotonic() + seconds
        while not done():
            if self.process.poll() is not None:
                raise self.error(f"exited with status {self.process.returncode}")
            if time.monotonic() > deadline:
                return False
            time.sleep(0.1)
        return True

    def error(self, what: str) -> AssistantError:
        last_words = self.errors.read_text(errors="replace")[-2000:]
        return AssistantError(f"The assistant {what}. Its last words:\n{last_words}")


@contextmanager
def running(command: Command, env: Mapping[str, str]) -> Iterator[Assistant]:
    """Start a program, and afterwards end it with all that it started."""
    with tempfile.NamedTemporaryFile() as output, tempfile.NamedTemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            start_new_session=True,
        )
        try:
            yield Assistant(process, Path(output.name), Path(errors.name))
        finally:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGTERM)
                process.wait(5)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@contextmanager
def listening(command: Command, env: Mapping[str, str]) -> Iterator[Assistant]:
    """Start an assistant and wait until a word would be heard."""
    with running(command, env) as assistant:
        if not assistant.wait_until(lambda: "listening" in assistant.lines(), START_S):
            raise assistant.error("never printed the line 'listening'")
        yield assistant
