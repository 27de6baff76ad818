"""The fake refuses what it should."""

import json
from urllib.error import HTTPError
from urllib.request import Request

import pytest

from household import direct
from tiers import rules, service
from tiers.rules import OPUS, SONNET
from tiers.service import Service

HEADERS = {
    "authorization": f"Bearer {service.KEY}",
    "anthropic-version": rules.VERSION,
    "content-type": "application/json",
}
MARK = {"cache_control": {"type": "ephemeral"}}
TOOL = {"name": "add", "input_schema": {"type": "object"}}
CALL = {"type": "tool_use", "id": "a", "name": "add", "input": {}}
RESULT = {"type": "tool_result", "tool_use_id": "a", "content": "Done."}


def text(words):
    return {"type": "text", "text": words}


def talk(*contents):
    roles = ["user", "assistant"] * len(contents)
    return {"messages": [{"role": r, "content": c} for r, c in zip(roles, contents, strict=False)]}


def send(fake, change, headers=HEADERS):
    body = {"model": SONNET, "max_tokens": 100, "tools": [TOOL]} | talk("Hi") | change
    return fake.answer("POST /v1/messages", headers, json.dumps(body).encode())


def strict(**schema):
    return {"tools": [TOOL | {"strict": True, "input_schema": {"type": "object", **schema}}]}


def test_a_sound_request_is_served():
    change = talk("Hi", [CALL], [RESULT, text("And?")]) | strict(additionalProperties=False)
    assert send(Service(), change)[0] == 200


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"temperature": 1}, "unknown fields"),
        ({"top_p": 1}, "unknown fields"),
        ({"top_k": 1}, "unknown fields"),
        ({"model": "claude-3"}, "unknown model"),
        ({"max_tokens": 128_001}, "max_tokens"),
        ({"tool_choice": {"type": "any"}}, "forced"),
        ({"tool_choice": {"type": "tool", "name": "add"}}, "forced"),
        ({"thinking": {"type": "disabled"}}, "cannot be disabled"),
        ({"thinking": {"type": "between_tools"}, "model": OPUS}, "cannot be between_tools"),
        ({"output_config": {"effort": "none"}}, "effort"),
        ({"output_config": {"format": {"schema": {"oneOf": []}}}}, "strict"),
        (strict(), "strict"),
        (strict(additionalProperties=False, properties={"n": {"minimum": 0}}), "strict"),
        ({"tools": [TOOL, TOOL]}, "one name"),
        ({"tools": [TOOL | {"name": "a b"}]}, "tool name"),
        ({"tools": [TOOL | {"input_schema": {}}]}, "input_schema"),
        ({"system": [text("Hm") | MARK] * 4} | MARK, "4 cache marks"),
        ({"messages": [{"role": "assistant", "content": "Hi"}]}, "first message"),
        ({"messages": [{"role": "user"}]}, "malformed request"),
        (talk("Hi", "Well,"), "prefill"),
        (talk([]), "empty"),
        (talk(" "), "blank"),
        (talk([{"type": "image", "source": {"media_type": "image/heic"}}]), "media"),
        (talk([CALL]), "out of place"),
        (talk([RESULT]), "pair up"),
        (talk("Hi", [CALL], "And?"), "pair up"),
        (talk("Hi", [CALL], [text("And?"), RESULT]), "come first"),
        (talk("Hi", [CALL], [RESULT], [CALL], [RESULT]), "unique"),
        (talk("Hi", [CALL | {"id": "a:0"}], [RESULT | {"tool_use_id": "a:0"}]), "malformed call"),
        (talk("Hi", [CALL | {"input": "{"}], [RESULT]), "no object"),
        (talk("Hi", [CALL], [RESULT]) | {"tools": []}, "without tools"),
    ],
)
def test_what_the_service_forbids_is_refused(change, why):
    fake = Service()
    status, answer = send(fake, change)
    assert (status, fake.servings) == (404 if why == "unknown model" else 400, [])
    assert why in answer["error"]["message"]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"authorization": "", "x-api-key": service.KEY}, 401),
        ({"anthropic-version": "2023-06-01"}, 400),
        ({"content-type": "text/plain"}, 400),
    ],
)
def test_wrong_headers_are_refused(change, status):
    assert send(Service(), {}, HEADERS | change)[0] == status


def test_a_refusal_goes_over_http():
    with service.running() as fake, pytest.raises(HTTPError, match="404"):
        direct().open(Request(f"{fake.url}/v1/models/claude-3", headers=HEADERS))


def test_thinking_must_come_back_unchanged_and_in_its_place():
    fake = Service(call=("add", {}))
    thought, call = send(fake, {})[1]["content"]
    results = [RESULT | {"tool_use_id": call["id"]}]
    step = talk("Hi", [thought, call], results)
    assert send(fake, step)[0] == 200
    for change, why in [
        (talk("Hi", [thought | {"thinking": ""}, call], results), "has changed"),
        (talk("Hello", [thought, call], results), "has changed"),
        (step | {"system": "Be brief."}, "has changed"),
        (step | {"model": OPUS}, "has changed"),
        (talk("Hi", [call], results), "left out"),
        (talk("Hi", [thought | MARK, call], results), "mark on thinking"),
        (talk("Hi", [thought, call], results, "Done.", "Thanks"), "earlier turn"),
    ]:
        assert why in send(fake, change)[1]["error"]["message"]


def test_the_cache_needs_a_long_exact_marked_prefix():
    def is_found(first, second):
        fake = Service()
        send(fake, {"system": [first]})
        send(fake, {"system": [second]} | talk("Hello"))
        return fake.servings[1].cached_tokens > 0

    long, short = text("word " * 1000), text("word")
    assert is_found(long | MARK, long | MARK)
    assert not is_found(long, long | MARK)
    assert not is_found(long | MARK, text("Word " * 1000) | MARK)
    assert not is_found(short | MARK, short | MARK)
