"""Stands in for `claude` or `codex`, and prints their lines. Its first argument is its desk."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

SESSION = "5f0c7a1e-92b4-4d6e-8a53-0c1d2e3f4a5b"
COMPLAINT = "The usage limit has been reached"
# The status and exit code of Codex's one command.
COMMANDS = {"declined": ("declined", None), "no shell": ("failed", 127), "no match": ("failed", 1)}


def emit(kind: str, **fields: object) -> None:
    print(json.dumps({"type": kind, **fields}), flush=True)


class Claude:
    def begin(self) -> None:
        emit("system", subtype="init", cwd=str(Path.cwd()), session_id=SESSION, tools=["Read"])

    def read(self, file: Path) -> None:
        call = {"type": "tool_use", "id": "toolu_01", "name": "Read"}
        self.message("assistant", call | {"input": {"file_path": str(file)}})
        self.message("user", {"type": "tool_result", "tool_use_id": "toolu_01", "content": "…"})

    def message(self, role: str, block: object) -> None:
        message = {"role": role, "content": [block]}
        emit(role, message=message, parent_tool_use_id=None, session_id=SESSION)

    def end(self, report: str, fault: str) -> None:
        self.message("assistant", {"type": "text", "text": report})
        denial = {"tool_name": "Bash", "tool_use_id": "toolu_02", "tool_input": {"command": "make"}}
        ending: dict[str, object] = {"subtype": "success", "result": report}
        if fault == "out of turns":
            ending = {"subtype": "error_max_turns", "errors": ["Reached maximum number of turns"]}
        emit(
            "result",
            **ending,
            is_error=fault in ("is_error", "out of turns"),
            permission_denials=[denial] if fault == "denied" else [],
            terminal_reason="max_turns" if fault == "out of turns" else "completed",
            total_cost_usd=0.04,
            session_id=SESSION,
        )


class Codex:
    def __init__(self, fault: str) -> None:
        self.status, self.exit_code = COMMANDS.get(fault, ("completed", 0))

    def begin(self) -> None:
        emit("thread.started", thread_id=SESSION)
        emit("turn.started")

    def read(self, file: Path) -> None:
        item = {"id": "item_0", "type": "command_execution", "command": f"cat {file.name}"}
        emit("item.started", item=item | {"exit_code": None, "status": "in_progress"})
        emit("item.completed", item=item | {"exit_code": self.exit_code, "status": self.status})

    def end(self, report: str, fault: str) -> None:
        emit("item.completed", item={"id": "item_1", "type": "agent_message", "text": report})
        if fault == "turn.failed":
            emit("error", message=COMPLAINT)
            emit("turn.failed", error={"message": COMPLAINT})
        else:
            emit("turn.completed", usage={"input_tokens": 9120, "output_tokens": 214})


def reached(paths: list[str]) -> list[str]:
    """Those of the files and sockets that it can open."""
    found = []
    for path in paths:
        with suppress(OSError):
            if Path(path).is_socket():
                with socket.socket(socket.AF_UNIX) as link:
                    link.connect(path)
            else:
                Path(path).read_bytes()
            found.append(path)
    return found


def commands() -> dict[int, str]:
    """Of each living process that can be seen."""
    found = {}
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found[int(file.parent.name)] = file.read_text(errors="replace").replace("\0", " ")
    return found


def main() -> None:
    desk, arguments, brief = Path(sys.argv[1]), sys.argv[2:], sys.stdin.read()
    act: dict[str, Any] = json.loads((desk / "act.json").read_text())
    fault, file = act["fault"], Path(act["reads"]).resolve()
    if act["writes"]:
        with suppress(OSError):
            Path(act["writes"]).write_text("By the worker")
    # One stays in its process group, and one leaves it, as a daemon does.
    for leaves in (False, True):
        waiting = ["sh", "-c", "sleep 600; :", str(desk)]
        subprocess.Popen(waiting, start_new_session=leaves)
    run = {"at": time.monotonic(), "arguments": arguments, "brief": brief, "env": dict(os.environ)}
    run |= {"folder": str(Path.cwd()), "reached": reached(act["tries"]), "sees": commands()}
    with (desk / "runs.jsonl").open("a") as runs:
        runs.write(json.dumps(run) + "\n")

    agent = Codex(fault) if arguments[0] == "exec" else Claude()
    if fault == "silent":
        return
    agent.begin()
    agent.read(file)
    if fault in ("killed", "stopped"):
        os.kill(os.getpid(), signal.SIGKILL if fault == "killed" else signal.SIGSTOP)
    while (desk / "held").exists():
        time.sleep(0.01)
    agent.end(file.read_text(), fault)
    if fault == "non-zero":
        sys.exit(COMPLAINT)


if __name__ == "__main__":
    main()
