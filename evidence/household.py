"""A new household behind `skippy serve`, and its routes. It needs only the standard library."""

import json
import ssl
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPSHandler, OpenerDirector, ProxyHandler, Request, build_opener

from ear.assistant import START_S, AssistantError, household, run, running


def direct(certificate: bytes | None = None) -> OpenerDirector:
    """It takes no proxy, and trusts nothing but `certificate`."""
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if certificate:
        trusting.load_verify_locations(cadata=certificate)
    return build_opener(ProxyHandler({}), HTTPSHandler(context=trusting))


def ask(text: str, conversation: str) -> dict[str, str]:
    turn = {"clientTurnId": uuid.uuid4().hex, "conversationId": conversation}
    return turn | {"surface": "hub", "text": text}


@dataclass(frozen=True)
class Server:
    """One person's way in. A route that answers with an error raises `AssistantError`."""

    skippy: Path
    env: Mapping[str, str]
    url: str
    token: str = ""
    # The household's own, for an address that begins with https.
    certificate: bytes | None = None
    pid: int | None = None

    def get(self, path: str, **query: object) -> Any:
        return self.send(f"{path}?{urlencode(query)}" if query else path, None)

    def post(self, path: str, body: object) -> Any:
        return self.send(path, json.dumps(body).encode())

    def chat(self, text: str, conversation: str = "evidence") -> Any:
        return self.post("/api/chat", ask(text, conversation))

    def stream(self, text: str, conversation: str = "evidence") -> Iterator[Any]:
        """A turn's events, each as it comes."""
        body = json.dumps(ask(text, conversation)).encode()
        with self.request("/api/chat", body, Accept="text/event-stream") as answer:
            yield from (json.loads(line[5:]) for line in answer if line.startswith(b"data:"))

    def command(self, *arguments: str | Path) -> str:
        """Run `skippy` in this household, and return what it printed."""
        return run([self.skippy, *arguments], self.env)

    def as_person(self, name: str) -> "Server":
        return replace(self, token=self.command("token", name).strip())

    def send(self, path: str, body: bytes | None) -> Any:
        with self.request(path, body) as answer:
            return json.load(answer)

    def request(self, path: str, body: bytes | None, **headers: str) -> Any:
        headers |= {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        request = Request(self.url + path, body, headers)
        try:
            return direct(self.certificate).open(request, timeout=START_S)
        except HTTPError as error:
            words = error.read().decode(errors="replace")
            raise AssistantError(f"{path} answered {error.code}: {words}") from None


@contextmanager
def serving(skippy: Path, env: Mapping[str, str]) -> Iterator[Server]:
    """Serve the household in `env`'s SKIPPY_HOME, and call it as its owner."""
    with running([skippy, "serve", "--listen", "127.0.0.1:0"], env) as assistant:

        def urls() -> list[str]:
            return [line.split()[1] for line in assistant.lines() if line.startswith("serving ")]

        if not assistant.wait_until(urls, START_S):
            raise assistant.error("never printed the line 'serving URL'")
        yield Server(skippy, env, urls()[0], pid=assistant.process.pid).as_person("owner")


@contextmanager
def served(
    skippy: Path, env: Mapping[str, str], settings: Mapping[str, object] | None = None
) -> Iterator[Server]:
    """Serve a new household in a temporary home, with `env` as its only models and keys."""
    with household() as home:
        if settings:
            Path(home["SKIPPY_HOME"], "settings.json").write_text(json.dumps(settings))
        with serving(skippy, {**home, **env}) as server:
            yield server
