"""A fake of the platform. It checks each request, and can be made to fail as the real one does."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from doors.background import cut
from doors.connecting import Account, Json
from doors.door import Door, Mishap
from doors.person import File, Message
from doors.whatsapp import rules
from doors.whatsapp.creator import Creator, new_id
from doors.whatsapp.rules import CREATOR, Refusal, require

Handler = Callable[[web.Request], Awaitable[web.Response]]

KEY = "whatsapp-evidence"
NOT_SENT = {
    Mishap.RATE_LIMITED: Refusal("Rate limit hit", 429, 130429),
    Mishap.UNAVAILABLE: Refusal("Service unavailable", 503, 131016),
}


class Whatsapp(Door):
    def __init__(self) -> None:
        super().__init__()
        self.news = asyncio.Event()
        self.creator = Creator(lambda: self.loop.call_soon_threadsafe(self.news.set))
        self.rates = rules.Rates()
        self.revoked = False
        self.poller: web.Request | None = None
        self.offset = 0
        self.origin = self.serve(
            web.get("/agent/v1/updates", self.guarded(self.poll, rules.POLLS)),
            web.post("/agent/v1/messages", self.guarded(self.take)),
            web.post("/agent/v1/statuses", self.guarded(self.mark_read)),
            web.post("/agent/v1/media", self.guarded(self.upload)),
            web.get("/agent/v1/media/{id}", self.guarded(self.describe)),
            web.get("/download/{id}", self.guarded(self.download)),
        )
        service = {"kind": "whatsappAgent", "url": f"{self.origin}/agent/v1"}
        connection = {"service": service, "person": "owner", "secrets": {"key": KEY}}
        self.account = Account("whatsapp", connection, self.creator)

    def drop(self) -> None:
        if self.poller:
            self.loop.call_soon_threadsafe(cut, self.poller)

    def revoke(self) -> None:
        self.revoked = True
        self.creator.wake()

    def repeat(self) -> None:
        self.creator.update("messages", self.creator.sent()[-1])

    def acknowledged(self) -> bool:
        return self.offset == len(self.creator.updates)

    def guarded(self, handler: Handler, a_minute: int = rules.OTHER_CALLS) -> Handler:
        async def guard(request: web.Request) -> web.Response:
            if "Authorization" not in request.headers:
                return Refusal("An access token is required", 401, 190).response()
            if self.revoked or request.headers["Authorization"] != f"Bearer {KEY}":
                return Refusal("Invalid access token", 400, 100).response()
            try:
                self.rates.count(handler.__name__, a_minute)
                return await handler(request)
            except Refusal as refusal:
                self.refusals.append(f"{request.method} {request.path_qs}: {refusal}")
                return refusal.response()

        return guard

    async def poll(self, request: web.Request) -> web.Response:
        updates = self.creator.updates
        asked = {"offset": str(len(updates)), "limit": "50", "timeout": "15", **request.query}
        require(len(asked) == 3 and all(map(str.isdecimal, asked.values())), "Bad parameter")
        offset, limit, timeout = map(int, asked.values())
        require(offset <= len(updates) and 0 < limit <= 100 and timeout <= 25, "Out of range")
        self.poller, self.offset = request, offset
        self.news.set()

        async def over() -> None:
            while len(updates) == offset and self.poller is request and not self.revoked:
                self.news.clear()
                await self.news.wait()

        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(over(), timeout)
        if self.poller is not request:
            return Refusal("Duplicate request", 409, 1752041).response()
        if not (batch := updates[offset : offset + limit]):
            return web.Response(status=204)
        value: Json = {"contacts": [{"wa_id": CREATOR, "profile": {"name": "Marcus"}}]}
        for field, entry in batch:
            value.setdefault(field, []).append(entry)
        entries = [{"id": "agent:1", "changes": [{"field": "messages", "value": value}]}]
        self.delivered_at = time.monotonic()
        return web.json_response({"entry": entries, "next_offset": offset + len(batch)})

    async def take(self, request: web.Request) -> web.Response:
        body = await json_of(request)
        rules.check_message(body, set(self.creator.media), self.message_ids())
        mishap = self.next_mishap()
        if mishap in NOT_SENT:
            return NOT_SENT[mishap].response()
        if mishap == Mishap.CUT_BEFORE_TAKING:
            return cut(request)
        content = body[body["type"]]
        if body["type"] == "text":
            self.creator.inbox.append(Message(content["body"]))
        else:
            file = File(content.get("filename", ""), self.creator.media[content["id"]].content)
            self.creator.inbox.append(Message(content.get("caption", ""), (file,)))
        if mishap == Mishap.SERVER_ERROR:
            return Refusal("Something went wrong", 500, 2).response()
        sent = {"contacts": [{"input": CREATOR, "wa_id": CREATOR}], "messages": [{"id": new_id()}]}
        return cut(request) if mishap else web.json_response(sent)

    def message_ids(self) -> set[str]:
        return {message["id"] for message in self.creator.sent()}

    async def mark_read(self, request: web.Request) -> web.Response:
        body = await json_of(request)
        require(body.get("messaging_product") == "whatsapp", "messaging_product must be whatsapp")
        require(body.get("status") == "read", "status must be read")
        require(body.get("message_id") in self.message_ids(), "Unknown message id")
        return web.json_response({"success": True})

    async def upload(self, request: web.Request) -> web.Response:
        form = await request.post()
        if not isinstance(part := form.get("file"), web.FileField):
            raise Refusal("The part named file must have a filename")
        file = File(part.filename, part.file.read())
        rules.check_upload(form.get("messaging_product"), str(form.get("type")), len(file.content))
        return web.json_response({"id": self.creator.keep(file)})

    def file(self, request: web.Request) -> File:
        require(request.match_info["id"] in self.creator.media, "Unknown media id", 404, 100)
        return self.creator.media[request.match_info["id"]]

    async def describe(self, request: web.Request) -> web.Response:
        file, id = self.file(request), request.match_info["id"]
        about = {"id": id, "url": f"{self.origin}/download/{id}", "mime_type": file.media_type}
        digest = hashlib.sha256(file.content).hexdigest()
        return web.json_response(about | {"sha256": digest, "file_size": len(file.content)})

    async def download(self, request: web.Request) -> web.Response:
        file = self.file(request)
        return web.Response(body=file.content, content_type=file.media_type)


async def json_of(request: web.Request) -> Json:
    require(request.content_type == "application/json", "The body must be JSON")
    return dict(await request.json())
