"""A real CalDAV server, behind a front that can refuse or be down."""

import sys
import tempfile
import uuid
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.request import Request
from xml.etree import ElementTree

from aiohttp import ClientSession, web

from doors.background import HOST, Background, cut, free_port, listens
from doors.connecting import Json
from ear.assistant import START_S, running
from household import direct

PASSWORD = "calendar-evidence"
# One account is reached directly, and one only through the fake of Google.
LOGIN, GOOGLE_LOGIN = "family", "google"
PASSED_ON = ("Authorization", "Content-Type", "Depth", "If-Match", "If-None-Match")
PASSED_BACK = ("Content-Type", "DAV", "ETag", "Location", "WWW-Authenticate")
NAMED = """<mkcalendar xmlns="urn:ietf:params:xml:ns:caldav" xmlns:d="DAV:">
<d:set><d:prop><d:displayname>{}</d:displayname></d:prop></d:set></mkcalendar>"""


class Radicale(Background):
    def __init__(self) -> None:
        super().__init__()
        folder = Path(self.ending.enter_context(tempfile.TemporaryDirectory()))
        (folder / "users").write_text(f"{LOGIN}:{PASSWORD}\n{GOOGLE_LOGIN}:{PASSWORD}\n")
        port = free_port()
        options = {
            "server-hosts": f"{HOST}:{port}",
            "storage-filesystem-folder": folder / "collections",
            "auth-type": "htpasswd",
            "auth-htpasswd-filename": folder / "users",
            "auth-htpasswd-encryption": "plain",
            "auth-delay": 0,
        }
        command = [sys.executable, "-m", "radicale", "--config", ""]
        command += [f"--{name}={value}" for name, value in options.items()]
        process = self.ending.enter_context(running(command, {}))
        process.wait_until(lambda: listens(port), START_S)
        self.behind = f"http://{HOST}:{port}"
        self.down = self.read_only = False
        self.url = self.serve(web.route("*", "/{path:.*}", self.front))

    def calendar(self, name: str = "Home", login: str = LOGIN) -> "Calendar":
        calendar = Calendar(self, login, f"/{login}/{uuid.uuid4().hex}/", name)
        calendar.request("MKCALENDAR", "", NAMED.format(name))
        return calendar

    async def front(self, request: web.Request) -> web.Response:
        if self.down:
            return cut(request)
        if self.read_only and request.method in ("PUT", "DELETE"):
            return web.Response(status=403)
        return await self.forward(
            request.method, request.raw_path, request.headers, await request.read()
        )

    async def forward(
        self, method: str, path: str, headers: Mapping[str, str], body: bytes
    ) -> web.Response:
        sent = {name: headers[name] for name in PASSED_ON if name in headers}
        async with (
            ClientSession() as client,
            client.request(
                method, self.behind + path, headers=sent, data=body, allow_redirects=False
            ) as answer,
        ):
            kept = {name: answer.headers[name] for name in PASSED_BACK if name in answer.headers}
            return web.Response(status=answer.status, headers=kept, body=await answer.read())


@dataclass
class Calendar:
    """As another of the family's devices sees it."""

    server: Radicale
    login: str
    path: str
    name: str

    @property
    def connection(self) -> Json:
        service = {"kind": "caldav", "url": self.server.url, "login": self.login}
        return {"service": service | {"calendar": self.name}, "secrets": {"password": PASSWORD}}

    @property
    def authorization(self) -> dict[str, str]:
        return {"Authorization": f"Basic {b64encode(f'{self.login}:{PASSWORD}'.encode()).decode()}"}

    def request(self, method: str, name: str, body: str | None = None) -> str:
        kind = "text/calendar" if method == "PUT" else "application/xml"
        headers = self.authorization | {"Depth": "1", "Content-Type": f"{kind}; charset=utf-8"}
        url, data = self.server.behind + self.path + name, body.encode() if body else None
        with direct().open(Request(url, data, headers, method=method)) as answer:
            return str(answer.read().decode())

    def put(self, name: str, text: str) -> None:
        self.request("PUT", name, text)

    def remove(self, name: str) -> None:
        self.request("DELETE", name)

    def contents(self) -> dict[str, str]:
        """Each resource's text, unfolded, by its name."""
        listed = ElementTree.fromstring(self.request("PROPFIND", ""))
        paths = (href.text or "" for href in listed.iterfind("{DAV:}response/{DAV:}href"))
        names = filter(None, (path.removeprefix(self.path) for path in paths))
        return {name: self.request("GET", name).replace("\r\n ", "") for name in names}
