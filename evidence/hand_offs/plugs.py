"""MCP servers, as the owner sets them up."""

import sys

from doors.connecting import Json, await_health, connect, write
from hand_offs import lights
from hand_offs.agent import entries
from hand_offs.house import House


class Plug:
    def __init__(self, house: House, service: Json, **secrets: str) -> None:
        self.house = house
        self.id = connect(house.server, {"service": service, "secrets": secrets})
        await_health(house.server, self.id, "connected")

    def classify(self, tool: str, kind: str) -> None:
        write(self.house.server, "class", id=self.id, tool=tool, **{"class": kind})

    def classes(self) -> dict[str, str]:
        connections = self.house.server.get("/api/doors")["connections"]
        tools = next(each["tools"] for each in connections if each["id"] == self.id)
        return {tool["name"]: tool["class"] for tool in tools}


class Lights(Plug):
    """`status` only reads and `switch` changes. `unlock` and `reset` are not classed."""

    def __init__(self, house: House, **secrets: str) -> None:
        self.desk = house.disk / "lights"
        self.desk.mkdir()
        self.say("The hall light is on")
        command = [sys.executable, "-IS", lights.__file__, str(self.desk)]
        service = {"kind": "mcpProgram", "name": "Lights", "command": command}
        super().__init__(house, service, **secrets)
        self.classify("status", "reads")
        self.classify("switch", "changes")

    def say(self, status: str) -> None:
        (self.desk / "status.txt").write_text(status)

    def calls(self, tool: str) -> list[Json]:
        return [call for call in entries(self.desk / "calls.jsonl") if call["name"] == tool]
