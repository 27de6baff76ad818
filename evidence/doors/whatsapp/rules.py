"""What the platform refuses."""

import time
from collections import defaultdict

from aiohttp import web

from doors.connecting import Json

CREATOR = "user:15550100"
MAX_TEXT, MAX_CAPTION = 4096, 1024
MAX_IMAGE, MAX_MEDIA = 5 * 2**20, 16 * 2**20
POLLS, OTHER_CALLS = 15, 12
# A little under a minute, since requests that left a minute apart may not arrive so.
WINDOW_S = 59
OFFICE = "application/vnd.openxmlformats-officedocument"
MEDIA_TYPES = {
    *"image/jpeg image/png image/webp video/mp4 video/3gpp text/plain application/pdf".split(),
    *(f"audio/{kind}" for kind in "aac mp4 mpeg amr ogg opus".split()),
    *(f"application/{kind}" for kind in "msword vnd.ms-excel vnd.ms-powerpoint".split()),
    f"{OFFICE}.wordprocessingml.document",
    f"{OFFICE}.spreadsheetml.sheet",
    f"{OFFICE}.presentationml.presentation",
    "application/octet-stream",
}


class Refusal(Exception):
    def __init__(self, message: str, status: int = 400, code: int = 131009) -> None:
        super().__init__(message)
        self.status, self.code = status, code

    def response(self) -> web.Response:
        error = {"message": str(self), "type": "OAuthException", "code": self.code}
        return web.json_response({"error": error}, status=self.status)


def require(holds: object, message: str, status: int = 400, code: int = 131009) -> None:
    if not holds:
        raise Refusal(message, status, code)


class Rates:
    def __init__(self) -> None:
        self.calls: dict[str, list[float]] = defaultdict(list)

    def count(self, route: str, allowed: int) -> None:
        recent = [at for at in self.calls[route] if at > time.monotonic() - WINDOW_S]
        require(len(recent) < allowed, "Rate limit hit", 429, 130429)
        self.calls[route] = [*recent, time.monotonic()]


def check_message(body: Json, media: set[str], messages: set[str]) -> None:
    """`media` and `messages` are the ids that exist."""
    kind = body.get("type")
    require(body.get("messaging_product") == "whatsapp", "messaging_product must be whatsapp")
    require(body.get("to") == CREATOR, "The recipient is not the agent's creator", 403, 131005)
    require(kind in ("text", "image", "document") and body.get(kind), "type lacks its object")
    require(body.keys() <= {"messaging_product", "to", "type", "context", kind}, "Unknown field")
    if "context" in body:
        require(body["context"].get("message_id") in messages, "context names no message")
    content = body[str(kind)]
    if kind == "text":
        require(content.get("body", "").strip(), "text.body is empty")
        require(len(content["body"]) <= MAX_TEXT, "text.body is too long")
    else:
        require(content.get("id") in media, "Unknown media id")
        require(len(content.get("caption", "")) <= MAX_CAPTION, "caption is too long")


def check_upload(product: object, media_type: str, size: int) -> None:
    require(product == "whatsapp", "messaging_product must be whatsapp")
    require(media_type in MEDIA_TYPES, f"{media_type} is not accepted", code=131053)
    most = MAX_IMAGE if media_type.startswith("image/") else MAX_MEDIA
    require(0 < size <= most, "The file is empty or too large", code=131053)
