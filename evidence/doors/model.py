"""A language model that answers at once by a rule, and keeps every request."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from doors.background import Background
from ear.model import Call, chunk, tool_call


@dataclass
class Prompt:
    messages: list[dict[str, Any]]

    @property
    def turn(self) -> list[dict[str, Any]]:
        """The person's last message, and the calls and results that follow it."""
        last = max(at for at, message in enumerate(self.messages) if message["role"] == "user")
        return self.messages[last:]

    @property
    def words(self) -> str:
        return parts(self.turn[0])[-1]

    @property
    def note(self) -> str:
        """All that came with the words."""
        return "\n".join(parts(self.turn[0])[:-1])

    @property
    def results(self) -> list[str]:
        return [message["content"] for message in self.turn if message["role"] == "tool"]

    @property
    def everything(self) -> str:
        return "\n".join(part for message in self.messages for part in parts(message))

    @property
    def has_picture(self) -> bool:
        content = self.turn[0]["content"]
        return isinstance(content, list) and any("image_url" in part for part in content)


Rule = Callable[[Prompt], str | Call]


def parts(message: dict[str, Any]) -> list[str]:
    content = message.get("content") or []
    if isinstance(content, str):
        return [content]
    return [part["text"] for part in content if "text" in part]


def echo(words: str) -> str:
    """A question, which the claim check never holds back."""
    return f"What about {' '.join(words.split())[:60]}?"


class Puppet(Background):
    def __init__(self, rule: Rule = lambda prompt: echo(prompt.words)) -> None:
        super().__init__()
        self.rule = rule
        self.prompts: list[Prompt] = []
        # While this is set, requests are taken and not answered.
        self.stalled = False
        origin = self.serve(
            web.get("/v1/models", self.models), web.post("/v1/chat/completions", self.complete)
        )
        self.env = {"SKIPPY_MODEL_URL": f"{origin}/v1"}

    def on(self, words: str, reply: str, *calls: Call) -> None:
        """To these words it makes the calls, one after another, and then replies."""
        otherwise, steps = self.rule, list[str | Call]([*calls, reply])

        def rule(prompt: Prompt) -> str | Call:
            return steps[len(prompt.results)] if prompt.words == words else otherwise(prompt)

        self.rule = rule

    def turns(self) -> list[Prompt]:
        """The first request of each turn."""
        return [prompt for prompt in self.prompts if not prompt.results]

    def heard(self) -> list[str]:
        return [prompt.words for prompt in self.turns()]

    def was_told(self, text: str) -> bool:
        return any(text in json.dumps(each.messages, ensure_ascii=False) for each in self.prompts)

    async def models(self, _: web.Request) -> web.Response:
        return web.json_response({"object": "list", "data": [{"id": "fixed", "object": "model"}]})

    async def complete(self, request: web.Request) -> web.Response:
        prompt = Prompt((await request.json())["messages"])
        self.prompts.append(prompt)
        while self.stalled:
            await asyncio.sleep(0.02)
        answer, kind = self.rule(prompt), "chat.completion.chunk"
        if isinstance(answer, str):
            event = chunk(kind, delta={"content": answer}, finish_reason="stop")
        else:
            calls = [tool_call(0, *answer)]
            event = chunk(kind, delta={"tool_calls": calls}, finish_reason="tool_calls")
        body = b"data: " + event + b"\n\ndata: [DONE]\n\n"
        return web.Response(body=body, content_type="text/event-stream")
