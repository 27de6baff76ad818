"""What the service ties to an exact prefix: the signatures of thinking, and the prompt cache."""

import hashlib
import json
from dataclasses import dataclass, field

from tiers.rules import THOUGHTS, Json, blocks, require

Prefix = list[tuple[str, Json]]

SHORTEST_CACHED = 1024
LOOK_BACK = 20


def unmarked(prefix: Prefix) -> str:
    bare = [(place, block | {"cache_control": None}) for place, block in prefix]
    return json.dumps(bare, sort_keys=True)


def tokens(prefix: Prefix) -> int:
    return len(unmarked(prefix)) // 4 if prefix else 0


def signature(model: str, before: Prefix, thinking: str) -> str:
    return hashlib.sha256(f"{model} {unmarked(before)} {thinking}".encode()).hexdigest()


def turn_start(prefix: Prefix) -> int:
    """The index of the person's latest words. Text after a result goes on with the turn."""
    start, after_result = 0, False
    for index, (place, block) in enumerate(prefix):
        after_result = place == "user" and (after_result or block["type"] == "tool_result")
        if place == "user" and not after_result:
            start = index
    return start


def check_thinking(body: Json, thought_before: set[tuple[str, str]]) -> None:
    """`thought_before` holds the model and id of each call that followed a thought."""
    prefix, model = list(blocks(body)), body["model"]
    start = turn_start(prefix)
    for index, (_, block) in enumerate(prefix):
        if block.get("type") in THOUGHTS:
            require(index > start, "thinking from an earlier turn")
            signed = signature(model, prefix[:index], block.get("thinking", ""))
            require(block.get("signature") == signed, "thinking, or what is before it, has changed")
        if index > start and (model, block.get("id")) in thought_before:
            require(prefix[index - 1][1]["type"] in THOUGHTS, "thinking was left out")


@dataclass
class Cache:
    entries: set[str] = field(default_factory=set)

    def read_and_write(self, body: Json) -> tuple[Json, str | None]:
        """The request's counts of input tokens, and the place of the last block that was found."""
        prefix = list(blocks(body))
        marks = [end for end, (_, block) in enumerate(prefix, 1) if "cache_control" in block]
        marks += [len(prefix)] if "cache_control" in body else []
        marks = [end for end in marks if tokens(prefix[:end]) >= SHORTEST_CACHED]

        def key(end: int) -> str:
            settings = [body["model"], body.get("thinking"), body.get("output_config")]
            return json.dumps(settings) + unmarked(prefix[:end])

        near = {end for mark in marks for end in range(max(1, mark - LOOK_BACK), mark + 1)}
        found = max((end for end in near if key(end) in self.entries), default=0)
        self.entries.update(map(key, marks))
        read, stored = tokens(prefix[:found]), tokens(prefix[: max(marks, default=0)])
        usage = {
            "cache_read_input_tokens": read,
            "cache_creation_input_tokens": stored - read,
            "input_tokens": tokens(prefix) - stored,
        }
        return usage, prefix[found - 1][0] if found else None
