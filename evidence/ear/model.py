"""A language model with fixed timing, behind the OpenAI chat completions protocol."""

import json
import random
import threading
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ear.assistant import ROOT

FIRST_TOKEN_S = 0.3
WORDS_PER_S = 40
SLOTS = {
    "who": "Leo Maya Rosa Grandma Priya Marcus Elena Tom".split(),
    "day": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(),
    "hour": "two three four five six seven eight nine ten eleven".split(),
}
SHORT = [
    "{day} at {hour} looks best, since {who} is home by then. Does that suit you?",
    "{who} has swimming on {day} until about {hour}. After that it's quiet.",
    "Probably {day}, though {who} may be out until {hour}. It's worth asking first.",
    "There's a free hour at {hour} on {day} before {who} gets back. That could work.",
]
LONG = (
    "{who} is free on {day} from {hour} onward and the weather should hold all afternoon. "
    "You could walk down to the river together and stop at the bakery on the way back. "
    "That leaves plenty of time for dinner before anyone has to think about homework."
)
# What Skippy asks once a conversation has gone quiet. `read-due` follows only what they find.
QUIET_READS = tuple(
    file.read_text().strip()
    for file in (ROOT / "assets/prompts").glob("read-*.txt")
    if file.stem != "read-due"
)

Call = tuple[str, Mapping[str, object]]


@dataclass
class Request:
    messages: list[dict[str, Any]]
    reply: str
    first_token: float | None = None

    def said_by(self, role: str) -> list[str]:
        """The last content part of each message from `role`."""
        contents = [m["content"] for m in self.messages if m["role"] == role and m.get("content")]
        return [c if isinstance(c, str) else c[-1].get("text", "") for c in contents] or [""]


class Model(ThreadingHTTPServer):
    """Answers every request with a fresh sentence, and keeps the streamed ones in `requests`."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies = SHORT
        self.first_token_s = FIRST_TOKEN_S
        # A tool's name and arguments, to call before each reply.
        self.call: Call | None = None
        self.requests: list[Request] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def prepare(self, messages: list[dict[str, Any]]) -> None:
        """A subclass may choose `replies` and `call` here, from what it is sent."""

    def calls(self, request: Request) -> list[Call]:
        """The tools to call before replying to the person."""
        return [self.call] if self.call else []

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """A client that hangs up has cancelled its request, which is normal."""


class Handler(BaseHTTPRequestHandler):
    server: Model
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self.begin("application/json")
        self.wfile.write(b'{"object":"list","data":[{"id":"fixed","object":"model"}]}')

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if body.get("stream"):
            self.server.prepare(body["messages"])
        slots = {name: random.choice(values) for name, values in SLOTS.items()}
        request = Request(body["messages"], random.choice(self.server.replies).format(**slots))
        time.sleep(self.server.first_token_s)
        if not body.get("stream"):
            self.begin("application/json")
            message = {"role": "assistant", "content": request.reply}
            self.wfile.write(chunk("chat.completion", message=message, finish_reason="stop"))
            return
        self.begin("text/event-stream")
        if body["messages"][-1]["role"] == "user" and (calls := self.server.calls(request)):
            tool_calls = [tool_call(index, *call) for index, call in enumerate(calls)]
            self.event(delta={"tool_calls": tool_calls}, finish_reason="tool_calls")
            self.wfile.write(b"data: [DONE]\n\n")
            return
        request.first_token = time.monotonic()
        self.server.requests.append(request)
        for index, word in enumerate(request.reply.split()):
            self.event(delta={"content": f" {word}" if index else word}, finish_reason=None)
            time.sleep(1 / WORDS_PER_S)
        self.event(delta={}, finish_reason="stop")
        self.wfile.write(b"data: [DONE]\n\n")

    def begin(self, content_type: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()

    def event(self, **choice: object) -> None:
        self.wfile.write(b"data: " + chunk("chat.completion.chunk", **choice) + b"\n\n")

    def log_message(self, *_: object) -> None:
        pass


def tool_call(index: int, name: str, arguments: Mapping[str, object]) -> dict[str, object]:
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"index": index, "id": uuid.uuid4().hex, "type": "function", "function": function}


def chunk(kind: str, **choice: object) -> bytes:
    fields = {"id": "fixed", "object": kind, "created": 0, "model": "fixed"}
    return json.dumps(fields | {"choices": [{"index": 0} | choice]}).encode()
