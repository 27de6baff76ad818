"""A fake of Anthropic's service. It refuses as the real one does, and keeps a serving record."""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ear.model import QUIET_READS
from tiers import prefixes, rules
from tiers.rules import Json, Refusal

KEY = "sk-ant-evidence"
# As with an alias, the name that serves is not the one asked for, so an echo would be caught.
SNAPSHOT = "-20261201"


@dataclass
class Serving:
    model: str
    effort: str | None
    input_tokens: int
    cached_tokens: int
    cached_up_to: str | None
    output_tokens: int
    call: str | None
    text: str | None


@dataclass
class Service:
    url: str = ""
    # The name and input of a call that Sonnet makes before it answers.
    call: tuple[str, Json] | None = None
    servings: list[Serving] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    cache: prefixes.Cache = field(default_factory=prefixes.Cache)
    thought_before: set[tuple[str, str]] = field(default_factory=set)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def answer(self, route: str, headers: Mapping[str, str], sent: bytes) -> tuple[int, Json]:
        with self.lock:
            try:
                return 200, self.route(route, headers, sent)
            except Refusal as refusal:
                self.refusals.append(str(refusal))
                error = {"type": refusal.kind, "message": str(refusal)}
                return refusal.status, {"type": "error", "error": error, "request_id": "req_fake"}

    def route(self, route: str, headers: Mapping[str, str], sent: bytes) -> Json:
        rules.check_headers(headers, KEY)
        if route.startswith("GET /v1/models/"):
            return describe(route.rpartition("/")[2])
        if route != "POST /v1/messages":
            raise Refusal(f"no route {route}", 404, "not_found_error")
        if len(sent) > rules.MAX_BYTES:
            raise Refusal("the request is too large", 413, "request_too_large")
        rules.require(headers.get("content-type") == "application/json", "wrong content-type")
        try:
            body = json.loads(sent)
            rules.check_body(body)
            prefixes.check_thinking(body, self.thought_before)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise Refusal(f"malformed request: {error!r}") from error
        return self.reply(body)

    def reply(self, body: Json) -> Json:
        model, number = body["model"], len(self.servings) + 1
        prefix = list(rules.blocks(body))
        offered = [tool["name"] for tool in body.get("tools", [])]
        has_called = any(place == "assistant" for place, _ in prefix[prefixes.turn_start(prefix) :])
        said: Json = {"type": "text", "text": f"This is reply number {number}."}
        if self.call and self.call[0] in offered and model == rules.SONNET and not has_called:
            name, arguments = self.call
            said = {"type": "tool_use", "id": f"toolu_{number}", "name": name, "input": arguments}
            self.thought_before.add((model, said["id"]))
        signed = prefixes.signature(model, prefix, "Hm.")
        content = [{"type": "thinking", "thinking": "Hm.", "signature": signed}, said]

        usage, cached_up_to = self.cache.read_and_write(body)
        serving = Serving(
            model=model + SNAPSHOT,
            effort=body.get("output_config", {}).get("effort"),
            input_tokens=sum(usage.values()),
            cached_tokens=usage["cache_read_input_tokens"],
            cached_up_to=cached_up_to,
            output_tokens=len(json.dumps(content)) // 4,
            call=said.get("name"),
            text=said.get("text"),
        )
        system = "".join(block["text"] for place, block in prefix if place == "system")
        if not system.startswith(QUIET_READS):
            self.servings.append(serving)
        return {
            "type": "message",
            "id": f"msg_{number}",
            "role": "assistant",
            "model": serving.model,
            "content": content,
            "stop_reason": "tool_use" if serving.call else "end_turn",
            "usage": usage | {"output_tokens": serving.output_tokens},
        }


def describe(model: str) -> Json:
    rules.check_model(model)
    kinds = ["adaptive", "between_tools", "disabled", "enabled"]
    capabilities = {
        "effort": {effort: {"supported": True} for effort in rules.EFFORTS},
        "thinking": {"types": {it: {"supported": it in rules.THINKING[model]} for it in kinds}},
    }
    limits = {"max_input_tokens": 1_000_000, "max_tokens": rules.MAX_TOKENS}
    return {"type": "model", "id": model, "capabilities": capabilities, **limits}


def events(message: Json) -> Iterator[Json]:
    usage = message["usage"]
    opening = {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
    yield {"type": "message_start", "message": message | opening}
    yield {"type": "ping"}
    for index, block in enumerate(message["content"]):
        texts = [name for name in ("text", "thinking", "signature") if name in block]
        empty: Json = dict.fromkeys(texts, "") or {"input": {}}
        deltas = [{"type": f"{name}_delta", name: block[name]} for name in texts]
        if block.get("input"):
            whole = json.dumps(block["input"])
            halves = (whole[:5], whole[5:])
            deltas = [{"type": "input_json_delta", "partial_json": half} for half in halves]
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        yield from ({"type": "content_block_delta", "index": index, "delta": it} for it in deltas)
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"]}
    output = {"output_tokens": usage["output_tokens"]}
    yield {"type": "message_delta", "delta": ending, "usage": output}
    yield {"type": "message_stop"}


@contextmanager
def running() -> Iterator[Service]:
    service = Service()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            sent = self.rfile.read(int(self.headers.get("content-length", 0)))
            headers = {name.lower(): value for name, value in self.headers.items()}
            status, answer = service.answer(f"{self.command} {self.path}", headers, sent)
            kind, text = "application/json", json.dumps(answer)
            if answer["type"] == "message" and json.loads(sent).get("stream"):
                frames = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events(answer))
                kind, text = "text/event-stream", "".join(frames)
            self.send_response(status)
            self.send_header("content-type", kind)
            self.end_headers()
            self.wfile.write(text.encode())

        do_GET = do_POST

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield service
        finally:
            server.shutdown()
