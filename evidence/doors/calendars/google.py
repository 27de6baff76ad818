"""A fake of Google's sign-in and of its CalDAV API, which keeps its events in Radicale."""

import hashlib
import uuid
from base64 import urlsafe_b64encode
from urllib.parse import quote, urlencode, urlsplit

from aiohttp import web

from doors.background import HOST, Background
from doors.calendars.radicale import GOOGLE_LOGIN, PASSED_ON, Radicale
from household import direct

CLIENT_ID, CLIENT_SECRET = "evidence.apps.test", "client-evidence"
CALENDAR = "marcus@family.test"
SCOPES = {f"https://www.googleapis.com/auth/calendar{part}" for part in ("", ".events")}


class Google(Background):
    def __init__(self, radicale: Radicale) -> None:
        super().__init__()
        self.calendar = radicale.calendar(login=GOOGLE_LOGIN)
        # The sign-in that each code came from.
        self.codes: dict[str, dict[str, str]] = {}
        # Emptying the first lets every token expire, and emptying both revokes the grant.
        self.access_tokens: set[str] = set()
        self.refresh_tokens: set[str] = set()
        self.refusals: list[str] = []
        self.url = self.serve(
            web.get("/o/oauth2/v2/auth", self.consent),
            web.post("/token", self.token),
            web.route("*", "/caldav/v2/{calendar}/events/{name:.*}", self.caldav),
        )
        service = {"kind": "googleCalendar", "clientId": CLIENT_ID, "calendar": CALENDAR}
        secrets = {"clientSecret": CLIENT_SECRET}
        self.connection = {"service": service | {"url": self.url}, "secrets": secrets}

    def sign_in(self, url: str) -> None:
        """As the owner's browser does, which follows the redirect back to Skippy."""
        self.require(url.startswith(f"{self.url}/"), "the sign-in is not at this fake")
        direct().open(url).close()

    def require(self, holds: object, rule: str) -> None:
        if not holds:
            self.refusals.append(rule)
            raise web.HTTPBadRequest(text=rule)

    async def consent(self, request: web.Request) -> web.Response:
        asked = dict(request.query)
        fixed = {"client_id": CLIENT_ID, "response_type": "code", "access_type": "offline"}
        for name, value in (fixed | {"code_challenge_method": "S256"}).items():
            self.require(asked.get(name) == value, f"{name} must be {value}")
        self.require(asked.get("state") and asked.get("code_challenge"), "no state or challenge")
        self.require(SCOPES & set(asked.get("scope", "").split()), "no scope for the calendar")
        back = urlsplit(asked.get("redirect_uri", ""))
        self.require((back.scheme, back.hostname) == ("http", HOST), "redirect_uri is not loopback")
        code = f"4/{uuid.uuid4().hex}"
        self.codes[code] = asked
        raise web.HTTPFound(f"{back.geturl()}?{urlencode({'state': asked['state'], 'code': code})}")

    async def token(self, request: web.Request) -> web.Response:
        form = {name: str(value) for name, value in (await request.post()).items()}
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            return web.json_response({"error": "invalid_client"}, status=401)
        granted = {"access_token": uuid.uuid4().hex, "token_type": "Bearer"}
        if form.get("grant_type") == "authorization_code":
            asked = self.codes.pop(form.get("code", ""), {})
            verifier = form.get("code_verifier", "")
            proof = urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode()
            self.require(43 <= len(verifier) <= 128, "code_verifier has the wrong length")
            self.require(asked.get("code_challenge") == proof.rstrip("="), "wrong code or verifier")
            self.require(asked["redirect_uri"] == form.get("redirect_uri"), "another redirect_uri")
            granted["refresh_token"] = uuid.uuid4().hex
            self.refresh_tokens.add(granted["refresh_token"])
        else:
            self.require(form.get("grant_type") == "refresh_token", "unknown grant_type")
            if form.get("refresh_token") not in self.refresh_tokens:
                return web.json_response({"error": "invalid_grant"}, status=400)
        self.access_tokens.add(granted["access_token"])
        return web.json_response(granted | {"expires_in": 3599})

    async def caldav(self, request: web.Request) -> web.Response:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme != "Bearer" or token not in self.access_tokens:
            raise web.HTTPUnauthorized
        if request.match_info["calendar"] != CALENDAR:
            raise web.HTTPNotFound
        method, calendar = request.method, self.calendar
        self.require(method in ("PROPFIND", "REPORT", "GET", "PUT", "DELETE"), f"no {method} here")
        self.require("If-None-Match" not in request.headers, "If-None-Match is not supported")
        self.require(method != "DELETE" or "If-Match" in request.headers, "a blind DELETE")

        # Google escapes the at sign in what it sends, and takes it either way.
        outside, inside = f"/caldav/v2/{quote(CALENDAR)}/events/", calendar.path
        body = (await request.text()).replace(outside, inside)
        body = body.replace(f"/caldav/v2/{CALENDAR}/events/", inside)
        headers = {name: request.headers[name] for name in PASSED_ON if name in request.headers}
        path = inside + quote(request.match_info["name"])
        answer = await calendar.server.forward(
            method, path, headers | calendar.authorization, body.encode()
        )
        if method == "PUT":
            # It rewrites what it is given, so it gives no ETag until that is read.
            answer.headers.popall("ETag", None)
        elif isinstance(answer.body, bytes):
            answer.body = answer.body.replace(inside.encode(), outside.encode())
        return answer
