"""One start of a household, and a few turns in it."""

import time
from collections.abc import Mapping
from pathlib import Path

from doors.connecting import Json
from doors.model import Answer, Prompt
from ear.assistant import AssistantError, running
from endurance import nonces, script
from household import Server

CONVERSATION = "kitchen"
RECALLS = [
    "When did Rosa mention the passport?",
    "What did we say about the boiler?",
    "Which day was the concert at the harbour?",
    "Who wanted tickets for the football?",
]
FOUND, NOT_FOUND = "Was it one of those?", "What was that?"
# For what a turn does after its reply.
REST_S = 0.15


def rule(prompt: Prompt) -> Answer:
    if prompt.words not in RECALLS:
        return script.rule(prompt)
    if not prompt.results:
        return "recall", {"query": prompt.words}
    return FOUND if "nearest matches" in prompt.results[0] else NOT_FOUND


def visit(skippy: Path, env: Mapping[str, str], token: str, round: int) -> Json:
    """The times in milliseconds, and how many turns did not do what they were asked."""
    began = time.perf_counter()
    with running([skippy, "serve", "--listen", "127.0.0.1:0"], env) as assistant:
        while not assistant.lines():
            if assistant.process.poll() is not None:
                raise assistant.error("did not start")
            time.sleep(0.001)
        visited: Json = {"serving": [since(began)], "recall": [], "write": [], "wrong": 0}
        if not assistant.lines()[0].startswith("serving "):
            raise AssistantError(f"Skippy began with: {assistant.lines()[0]}")
        server = Server(skippy, env, assistant.lines()[0].split()[1], token)
        first = nonces.typed(round)
        reply = server.chat(script.words(first, False), CONVERSATION)["reply"]
        visited |= {"first_turn": [since(began)], "wrong": int(first not in reply)}
        for number, question in enumerate(RECALLS):
            nonce = nonces.typed(len(RECALLS) * round + number)
            asks = [("recall", question, FOUND), ("write", script.words(nonce, True), "Added")]
            for kind, words, wanted in asks:
                time.sleep(REST_S)
                began = time.perf_counter()
                reply = server.chat(words, CONVERSATION)["reply"]
                visited[kind].append(since(began))
                visited["wrong"] += wanted not in reply
    return visited


def since(began: float) -> float:
    return round(1000 * (time.perf_counter() - began), 1)
