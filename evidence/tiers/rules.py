"""What Anthropic's service refuses, by its SDK (`anthropic` 2.25.0) and its documentation.

Where they leave a doubt, the stricter reading is taken.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

Json = dict[str, Any]

VERSION = "2026-10-21"
SONNET, OPUS, FABLE = "claude-sonnet-5-6", "claude-opus-5-6", "claude-fable-5-2"
THINKING = {SONNET: ["adaptive", "between_tools"], OPUS: ["adaptive"], FABLE: ["adaptive"]}
EFFORTS = ["low", "medium", "high", "xhigh", "max"]
MAX_TOKENS = 128_000
MAX_BYTES = 32 << 20
FIELDS = set(
    "model max_tokens messages system tools tool_choice stream thinking output_config "
    "cache_control metadata stop_sequences service_tier".split()
)
THOUGHTS = {"thinking", "redacted_thinking"}
BLOCKS = {
    "user": {"text", "image", "document", "tool_result"},
    "assistant": {"text", "tool_use", *THOUGHTS},
}
MEDIA = {"image/jpeg", "image/png", "image/gif", "image/webp", "application/pdf"}
NOT_STRICT = set(
    "oneOf minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength".split()
)
NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")


class Refusal(Exception):
    def __init__(self, why: str, status: int = 400, kind: str = "invalid_request_error"):
        super().__init__(why)
        self.status, self.kind = status, kind


def require(holds: object, why: str) -> None:
    if not holds:
        raise Refusal(why)


def check_headers(headers: Mapping[str, str], key: str) -> None:
    if headers.get("authorization") != f"Bearer {key}":
        raise Refusal("invalid bearer key", 401, "authentication_error")
    require(headers.get("anthropic-version") == VERSION, "unknown anthropic-version")


def check_model(model: object) -> None:
    if model not in THINKING:
        raise Refusal(f"unknown model: {model}", 404, "not_found_error")


def check_body(body: Json) -> None:
    check_model(body.get("model"))
    require(body.keys() <= FIELDS, f"unknown fields: {sorted(body.keys() - FIELDS)}")
    require(0 <= body.get("max_tokens", -1) <= MAX_TOKENS, "max_tokens is missing or too large")
    require(body.get("tool_choice", {}).get("type") not in ("any", "tool"), "forced tool_choice")
    thinking = body.get("thinking", {"type": "adaptive"})["type"]
    require(thinking in THINKING[body["model"]], f"thinking cannot be {thinking}")
    output = body.get("output_config", {})
    require(output.get("effort", "high") in EFFORTS, "unknown effort")
    check_strict(output.get("format", {}).get("schema"))
    check_tools(body.get("tools", []))
    check_messages(body)

    every = [block for _, block in blocks(body)]
    texts = [block["text"] for block in every if block.get("type") == "text"]
    require(all(text.strip() for text in texts), "a text block is blank")
    marked = [block for block in [body, *every] if "cache_control" in block]
    require(len(marked) <= 4, "more than 4 cache marks")
    require(all(block.get("type") not in THOUGHTS for block in marked), "cache mark on thinking")
    for mark in (block["cache_control"] for block in marked):
        require(mark["type"] == "ephemeral" and mark.get("ttl", "5m") in ("5m", "1h"), "bad mark")


def check_tools(tools: list[Json]) -> None:
    require(len({tool["name"] for tool in tools}) == len(tools), "two tools have one name")
    for tool in tools:
        schema = tool["input_schema"]
        require(NAME.fullmatch(tool["name"]), "malformed tool name")
        is_plain = not schema.keys() & {"oneOf", "anyOf", "allOf"}
        require(schema.get("type") == "object" and is_plain, "input_schema is no plain object")
        if tool.get("strict"):
            check_strict(schema)


def check_strict(schema: Json | None) -> None:
    if schema:
        is_closed = schema.get("type") != "object" or schema.get("additionalProperties") is False
        require(is_closed and not schema.keys() & NOT_STRICT, "the schema cannot be strict")
        inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", [])]
        for part in [*inner, schema.get("items")]:
            check_strict(part)


def check_messages(body: Json) -> None:
    said = turns(body)
    require(said and said[0][0] == "user", "the first message is not the user's")
    require(said[-1][0] == "user", "prefill: the last message is the assistant's")
    require(all(message["content"] for message in body["messages"]), "a message is empty")
    waiting: list[str] = []
    seen: set[str] = set()
    for role, content in said:
        require({block["type"] for block in content} <= BLOCKS[role], "a block is out of place")
        results = of_type("tool_result", content)
        answered = sorted(result["tool_use_id"] for result in results)
        require(answered == sorted(waiting), "tool_use and tool_result do not pair up")
        require(content[: len(results)] == results, "tool_result must come first")
        calls = of_type("tool_use", content)
        for call in calls:
            require(body.get("tools"), "tool_use in a request without tools")
            require(NAME.fullmatch(call["id"]) and NAME.fullmatch(call["name"]), "malformed call")
            require(call["id"] not in seen, "tool_use ids must be unique")
            require(isinstance(call["input"], dict), "input is no object")
            seen.add(call["id"])
        waiting = [call["id"] for call in calls]
        sources = [block["source"] for block in content if "source" in block]
        require(all(source.get("media_type") in MEDIA for source in sources), "unknown media type")


def of_type(kind: str, content: list[Json]) -> list[Json]:
    return [block for block in content if block.get("type") == kind]


def as_blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def turns(body: Json) -> list[tuple[str, list[Json]]]:
    """The service joins consecutive messages of one role."""
    joined: list[tuple[str, list[Json]]] = []
    for message in body["messages"]:
        if not joined or joined[-1][0] != message["role"]:
            joined.append((message["role"], []))
        joined[-1][1].extend(as_blocks(message["content"]))
    return joined


def blocks(body: Json) -> Iterator[tuple[str, Json]]:
    """Every block with its place, in the order in which the model reads them."""
    yield from (("tools", tool) for tool in body.get("tools", []))
    yield from (("system", block) for block in as_blocks(body.get("system") or []))
    for role, content in turns(body):
        yield from ((role, block) for block in content)
