"""Setting a door up, as the owner does in Settings."""

from dataclasses import dataclass
from typing import Any

from doors.person import Person
from doors.waiting import until
from ear.assistant import AssistantError
from household import Server

Json = dict[str, Any]


@dataclass
class Account:
    """A door, real or fake, and the owner in their direct chat on it."""

    door: str
    # The `service`, `secrets` and `person` of a `DoorWrite`.
    connection: Json
    owner: Person


def open_door(server: Server, account: Account) -> str:
    """Gives the connection's id."""
    # Only its creator can write to a WhatsApp agent.
    if account.connection["service"]["kind"] != "whatsappAgent":
        vouch(server, account.door, account.owner.address, "owner")
    connection = connect(server, account.connection)
    await_health(server, connection, "connected")
    return connection


def connect(server: Server, connection: Json) -> str:
    known = {each["id"] for each in server.get("/api/doors")["connections"]}
    now = write(server, "connect", **connection)["connections"]
    return str(connection.get("id") or next(each["id"] for each in now if each["id"] not in known))


def vouch(server: Server, door: str, address: str, person: str) -> None:
    write(server, "vouch", door=door, address=address, person=person)


def write(server: Server, action: str, **fields: object) -> Any:
    return server.post("/api/door-write", {"action": action, **fields})


def health(server: Server, connection: str) -> Json:
    listed = server.get("/api/doors")["connections"]
    return dict(next(each["health"] for each in listed if each["id"] == connection))


def await_health(server: Server, connection: str, state: str) -> Json:
    def reached() -> Json | None:
        now = health(server, connection)
        return now if now["state"] == state else None

    try:
        return until(reached, f"a door to be {state}")
    except AssistantError as error:
        raise AssistantError(f"{error} It is {health(server, connection)}.") from None


def conversations(server: Server, door: str) -> list[str]:
    """The ids of the person's own conversations on that door, the latest first."""
    every = (conversation["id"] for conversation in server.get("/api/conversations"))
    return [conversation for conversation in every if conversation.startswith(f"{door}:")]
