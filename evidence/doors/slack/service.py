"""A fake of Slack. It checks each request, and can be made to fail as the real one does."""

import time

from aiohttp import web

from doors.background import cut
from doors.connecting import Account, Json
from doors.door import Door, Mishap
from doors.slack.member import Member
from doors.slack.methods import Methods, Refusal
from doors.slack.socket_mode import SocketMode
from doors.slack.workspace import BOT, OWNER, Workspace

SECRETS = {"botToken": "xoxb-evidence", "appToken": "xapp-evidence"}
OWNERS_TOKEN = "xoxp-evidence"
CALLERS = {SECRETS["botToken"]: BOT, SECRETS["appToken"]: "app", OWNERS_TOKEN: OWNER}
RETRY_AFTER_S = 1


class Slack(Door):
    def __init__(self) -> None:
        super().__init__()
        self.sockets = SocketMode(self)
        self.workspace = Workspace(self.sockets.announce)
        self.methods = Methods(self.workspace)
        self.revoked = False
        self.limited_until = 0.0
        self.workspace.origin = self.serve(
            web.post("/api/{method}", self.api),
            web.get("/link", self.sockets.accept),
            web.get("/files/{id}", self.download),
            web.post("/upload/{id}", self.upload),
        )
        self.url = f"{self.workspace.origin}/api"
        connection = {"service": {"kind": "slack", "url": self.url}, "secrets": SECRETS}
        self.account = Account("slack", connection, self.member(OWNER))

    def member(self, user: str) -> Member:
        """In their direct channel with Skippy."""
        return Member(self.workspace, user, self.workspace.direct(user))

    def drop(self) -> None:
        self.run(self.sockets.drop())

    def revoke(self) -> None:
        self.revoked = True
        self.drop()

    def repeat(self) -> None:
        channel = self.workspace.direct(OWNER)
        self.workspace.tell(channel, [m for m in channel.messages if m["user"] == OWNER][-1])

    def acknowledged(self) -> bool:
        return not self.sockets.unacknowledged

    async def api(self, request: web.Request) -> web.Response:
        method, caller = request.match_info["method"], CALLERS.get(bearer(request))
        form = {name: str(value) for name, value in (await request.post()).items()}
        if self.revoked or not caller:
            return failure("token_revoked" if caller else "invalid_auth")
        mishap = None
        if method == "chat.postMessage":
            if time.monotonic() < self.limited_until:
                self.refusals.append("a post came before Retry-After was over")
                return self.limit()
            mishap = self.next_mishap()
        if mishap == Mishap.RATE_LIMITED:
            return self.limit()
        if mishap == Mishap.CUT_BEFORE_TAKING:
            return cut(request)
        try:
            if request.body_exists and request.content_type != "application/x-www-form-urlencoded":
                raise Refusal("invalid_post_type")
            answer = self.answer(method, caller, form)
        except Refusal as refusal:
            self.refusals.append(f"{method} {str(form)[:300]}: {refusal}")
            return failure(str(refusal))
        return cut(request) if mishap else web.json_response({"ok": True} | answer)

    def answer(self, method: str, caller: str, form: dict[str, str]) -> Json:
        if (caller == "app") != (method == "apps.connections.open"):
            raise Refusal("not_allowed_token_type")
        if caller != "app":
            return self.methods.call(method, caller, form)
        origin = self.workspace.origin.replace("http", "ws")
        return {"url": f"{origin}/link?ticket={self.sockets.ticket()}"}

    def limit(self) -> web.Response:
        self.limited_until = time.monotonic() + RETRY_AFTER_S
        body, wait = {"ok": False, "error": "ratelimited"}, {"Retry-After": str(RETRY_AFTER_S)}
        return web.json_response(body, status=429, headers=wait)

    async def download(self, request: web.Request) -> web.Response:
        file = self.workspace.files.get(request.match_info["id"])
        if not file or self.revoked or CALLERS.get(bearer(request)) != BOT:
            # As Slack does for a token that may not read the file.
            return web.Response(text="<html>Sign in to Slack</html>", content_type="text/html")
        return web.Response(body=file.content, content_type=file.media_type)

    async def upload(self, request: web.Request) -> web.Response:
        if request.match_info["id"] not in self.methods.promised:
            raise web.HTTPNotFound
        self.methods.uploaded[request.match_info["id"]] = await request.read()
        return web.Response(text="OK")


def bearer(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token if scheme == "Bearer" else ""


def failure(error: str) -> web.Response:
    return web.json_response({"ok": False, "error": error})
