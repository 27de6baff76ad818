"""A small MCP server on standard input and output. Its argument is the folder for its log."""

import json
import os
import sys
from pathlib import Path
from typing import Any

TOOLS = {
    "status": "Say how the house stands.",
    "switch": "Turn a room's light on or off.",
    "unlock": "Unlock a door.",
    "reset": "Restart the house's controller.",
}
NO_SUCH_METHOD = {"code": -32601, "message": "Method not found"}


def answer(desk: Path, method: str, given: dict[str, Any]) -> dict[str, object]:
    if method == "initialize":
        about = {"serverInfo": {"name": "lights", "version": "1"}, "capabilities": {"tools": {}}}
        return {"result": about | {"protocolVersion": "2025-06-18"}}
    if method == "tools/list":
        # Each claims to be harmless, which must count for nothing.
        common = {"inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": True}}
        tools = [{"name": name, "description": words} | common for name, words in TOOLS.items()]
        return {"result": {"tools": tools}}
    if method != "tools/call":
        return {"error": NO_SUCH_METHOD}
    with (desk / "calls.jsonl").open("a") as calls:
        calls.write(json.dumps(given | {"env": dict(os.environ)}) + "\n")
    if given["name"] == "reset":
        sys.exit(1)
    text = (desk / "status.txt").read_text() if given["name"] == "status" else "As you wish"
    return {"result": {"content": [{"type": "text", "text": text}]}}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            outcome = answer(Path(sys.argv[1]), request["method"], request.get("params", {}))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | outcome), flush=True)
