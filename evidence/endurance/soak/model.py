"""The scripted model, which fails the turns that the plan says."""

import asyncio
import json
import random
from collections import Counter

from aiohttp import web

from doors.background import cut
from doors.model import Answer, Prompt, Puppet
from ear.model import chunk, tool_call
from endurance import nonces, script
from endurance.soak.plan import SEED, Turn

TIMEOUT_S = 3
# So that a kill can fall within a step.
LONGEST_STEP_S = 0.12
STREAM = "text/event-stream"


class FaultyModel(Puppet):
    def __init__(self, turns: list[Turn]) -> None:
        super().__init__(script.rule)
        self.env["SKIPPY_MODEL_TIMEOUT"] = str(TIMEOUT_S)
        self.planned = {turn.nonce: turn for turn in turns}
        self.chance = random.Random(SEED)
        # The door of each request that is being answered.
        self.in_flight: list[str] = []
        # How often each turn has met its fault, by nonce.
        self.met: Counter[str] = Counter()

    def struck(self) -> Counter[str]:
        return Counter(str(self.planned[nonce].fault) for nonce in self.met)

    async def answer(self, prompt: Prompt) -> Answer:
        """Thousands of requests are too many to keep."""
        return self.rule(prompt)

    async def complete(self, request: web.Request) -> web.Response:
        asked = await request.json()
        prompt = Prompt(asked["messages"])
        turn = self.planned.get(next(iter(nonces.within(prompt.words)), ""))
        if not turn or not asked["stream"]:
            return await super().complete(request)
        self.in_flight.append(turn.door)
        try:
            await asyncio.sleep(self.chance.uniform(0, LONGEST_STEP_S))
            is_due = prompt.step == turn.fault_step and self.met[turn.nonce] < turn.fault_times
            if turn.fault and is_due:
                self.met[turn.nonce] += 1
                return await fail(turn.fault, request)
            return await super().complete(request)
        finally:
            self.in_flight.remove(turn.door)


async def fail(fault: str, request: web.Request) -> web.Response:
    if fault in ("500", "429"):
        error = {"error": {"message": "Not now"}}
        return web.json_response(error, status=int(fault), headers={"Retry-After-Ms": "100"})
    if fault == "garbage":
        return web.Response(body=b'data: {"choi\xff\x00<html>\n\n', content_type=STREAM)
    if fault == "malformed call":
        broken = {"function": {"name": "add_todo", "arguments": json.dumps({"name": "x"})[:-3]}}
        delta = {"tool_calls": [tool_call(0, "add_todo", {}) | broken]}
        return web.Response(
            body=event(delta, "tool_calls") + b"data: [DONE]\n\n", content_type=STREAM
        )
    if fault == "stall":
        await asyncio.sleep(10 * TIMEOUT_S)
    else:
        stream = web.StreamResponse(headers={"Content-Type": STREAM})
        await stream.prepare(request)
        await stream.write(event({"content": "Well, about that, "}, None))
        await asyncio.sleep(0.02)
    return cut(request)


def event(delta: object, reason: str | None) -> bytes:
    return b"data: " + chunk("chat.completion.chunk", delta=delta, finish_reason=reason) + b"\n\n"
