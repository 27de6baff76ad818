"""A language model that answers at once by a rule, and keeps every request."""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from doors.background import Background
from ear.model import QUIET_READS, Call, chunk, tool_call


@dataclass
class Prompt:
    messages: list[dict[str, Any]]
    tools: list[str] = field(default_factory=list)
    # False for a request that nobody is waiting on, such as a worker's.
    streamed: bool = True
    at: float = field(default_factory=time.monotonic)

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
    def step(self) -> int:
        """How many messages the model has written in this turn."""
        return sum(message["role"] == "assistant" for message in self.turn)

    @property
    def everything(self) -> str:
        return "\n".join(part for message in self.messages for part in parts(message))

    @property
    def is_a_quiet_read(self) -> bool:
        return not self.streamed and "".join(parts(self.messages[0])).startswith(QUIET_READS)

    @property
    def has_picture(self) -> bool:
        content = self.turn[0]["content"]
        return isinstance(content, list) and any("image_url" in part for part in content)


# Words, a call, or several calls at once.
Answer = str | Call | list[Call]
Rule = Callable[[Prompt], Answer]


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
        # The same, for some of them.
        self.stalls: Callable[[Prompt], bool] = lambda _: False
        self.step_s = 0.0
        # Otherwise a quiet conversation's reads find nothing, and reach neither rule nor record.
        self.takes_reads = False
        origin = self.serve(
            web.get("/v1/models", self.models), web.post("/v1/chat/completions", self.complete)
        )
        self.env = {"SKIPPY_MODEL_URL": f"{origin}/v1"}

    def on(self, words: str, reply: str | Rule, *calls: Answer | Rule) -> None:
        """To these words it makes the calls, one after another, and then replies."""
        self.when(lambda prompt: prompt.words == words, reply, *calls)

    def when(
        self, applies: Callable[[Prompt], bool], reply: str | Rule, *calls: Answer | Rule
    ) -> None:
        otherwise, steps = self.rule, [*calls, reply]

        def rule(prompt: Prompt) -> Answer:
            step = steps[prompt.step] if applies(prompt) else otherwise
            return step(prompt) if callable(step) else step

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

    async def answer(self, prompt: Prompt) -> Answer:
        self.prompts.append(prompt)
        await asyncio.sleep(self.step_s)
        while self.stalled or self.stalls(prompt):
            await asyncio.sleep(0.02)
        return self.rule(prompt)

    async def complete(self, request: web.Request) -> web.Response:
        asked = await request.json()
        tools = [tool["function"]["name"] for tool in asked.get("tools", [])]
        prompt = Prompt(asked["messages"], tools, asked["stream"])
        is_passed_over = prompt.is_a_quiet_read and not self.takes_reads
        answer = "Nothing." if is_passed_over else await self.answer(prompt)
        message: dict[str, object] = {"role": "assistant", "content": answer}
        if not isinstance(answer, str):
            calls = enumerate(answer if isinstance(answer, list) else [answer])
            message |= {"content": None, "tool_calls": [tool_call(at, *call) for at, call in calls]}
        reason = "tool_calls" if "tool_calls" in message else "stop"
        if not prompt.streamed:
            whole = chunk("chat.completion", message=message, finish_reason=reason)
            return web.Response(body=whole, content_type="application/json")
        event = chunk("chat.completion.chunk", delta=message, finish_reason=reason)
        body = b"data: " + event + b"\n\ndata: [DONE]\n\n"
        return web.Response(body=body, content_type="text/event-stream")
