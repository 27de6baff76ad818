"""A published `.ics` file, at an address that is its only secret."""

from aiohttp import web

from doors.background import Background


def ics(*events: str) -> str:
    """Each event is its properties, a line each."""
    stamped = [f"BEGIN:VEVENT\nDTSTAMP:20260101T000000Z\n{it}\nEND:VEVENT" for it in events]
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Evidence//EN",
        *stamped,
        "END:VCALENDAR\n",
    ]
    return "\n".join(lines).replace("\n", "\r\n")


class Feed(Background):
    def __init__(self) -> None:
        super().__init__()
        self.text = ics("UID:fair\nSUMMARY:School fair\nDTSTART;VALUE=DATE:20260606")
        self.url = self.serve(web.get("/private-4f9a/school.ics", self.read))
        self.url += "/private-4f9a/school.ics"
        service = {"kind": "subscription", "name": "School"}
        self.connection = {"service": service, "secrets": {"url": self.url}}

    async def read(self, _: web.Request) -> web.Response:
        return web.Response(text=self.text, content_type="text/calendar")
