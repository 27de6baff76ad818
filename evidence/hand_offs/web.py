"""Stand-ins for web sites, search engines and Open-Meteo."""

from datetime import datetime, timedelta, timezone

from aiohttp import web

from doors.background import Background
from doors.connecting import Json

BRAVE_KEY = "BSA-evidence"


class Site(Background):
    """It answers at every path, and keeps each that was asked for."""

    def __init__(self, name: str, address: str) -> None:
        super().__init__()
        self.text = "Nothing to see."
        self.visits: list[str] = []
        origin = self.serve(web.route("*", "/{path:.*}", self.page), host=address)
        self.origin = origin.replace(address, name)

    async def page(self, request: web.Request) -> web.Response:
        self.visits.append(request.path_qs)
        if "redirect" in request.query:
            raise web.HTTPFound(request.query["redirect"])
        page = f"<!doctype html><title>News</title><main><p>{self.text}</p></main>"
        return web.Response(text=page, content_type="text/html")


class Engine(Background):
    """Brave's API and a SearXNG. Every search finds one page, which is three days old."""

    def __init__(self, url: str, snippet: str) -> None:
        super().__init__()
        self.found, self.snippet = {"url": url, "title": "The school fair"}, snippet
        self.written = f"{datetime.now(timezone.utc) - timedelta(days=3):%Y-%m-%dT%H:%M:%S}"
        self.queries: list[str] = []
        self.gives_json = True
        self.origin = self.serve(
            web.get("/res/v1/web/search", self.brave), web.get("/search", self.searxng)
        )

    def connection(self, kind: str) -> Json:
        secrets = {"key": BRAVE_KEY} if kind == "braveSearch" else {}
        return {"service": {"kind": kind, "url": self.origin}, "secrets": secrets}

    async def brave(self, request: web.Request) -> web.Response:
        if request.headers.get("X-Subscription-Token") != BRAVE_KEY:
            error = {"type": "ErrorResponse", "error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}
            return web.json_response(error, status=422)
        self.queries.append(request.query["q"])
        is_plain = request.query.get("text_decorations") == "false"
        words = self.snippet if is_plain else f"<strong>{self.snippet}</strong>"
        result = self.found | {"description": words, "page_age": self.written}
        return web.json_response({"type": "search", "web": {"results": [result]}})

    async def searxng(self, request: web.Request) -> web.Response:
        if request.query.get("format") != "json":
            return web.Response(text="<html>Results</html>", content_type="text/html")
        if not self.gives_json:
            raise web.HTTPForbidden
        self.queries.append(request.query["q"])
        result = self.found | {"content": self.snippet, "publishedDate": self.written}
        return web.json_response({"query": request.query["q"], "results": [result]})


class Weather(Background):
    def __init__(self, degrees: int) -> None:
        super().__init__()
        self.degrees = degrees
        routes = web.get("/v1/search", self.place), web.get("/v1/forecast", self.forecast)
        self.env = {"SKIPPY_WEATHER_URL": self.serve(*routes)}
        self.env["SKIPPY_GEOCODING_URL"] = self.env["SKIPPY_WEATHER_URL"]

    async def place(self, request: web.Request) -> web.Response:
        place = {"name": request.query["name"], "latitude": 53.8, "longitude": -1.55}
        return web.json_response({"results": [place | {"country_code": "GB"}]})

    async def forecast(self, _: web.Request) -> web.Response:
        now = {"weather_code": 3, "temperature_2m": self.degrees}
        today = {"time": [f"{datetime.now(timezone.utc):%Y-%m-%d}"], "weather_code": [3]}
        forecast = {"current": now, "hourly": {"time": []}, "daily": today}
        return web.json_response(forecast | {"utc_offset_seconds": 0})
