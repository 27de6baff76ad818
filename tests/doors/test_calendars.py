"""The family's real calendar, behind the routes and tools that Skippy's own has."""

import json
from contextlib import suppress
from datetime import date, timedelta
from urllib.error import HTTPError

import pytest

from doors.calendars.google import Google
from doors.calendars.radicale import Radicale
from doors.calendars.subscription import Feed, ics
from doors.connecting import await_health, connect, health, write
from ear.assistant import AssistantError

DAY = date.today() + timedelta(days=3)
SWIM = f"""UID:swim
SUMMARY:Swimming
DTSTART:{DAY:%Y%m%d}T100000Z
DTEND:{DAY:%Y%m%d}T110000Z
DESCRIPTION:Bring the red towel
X-COLOUR:teal"""
ALARM = "\nBEGIN:VALARM\nACTION:DISPLAY\nDESCRIPTION:Leave now\nTRIGGER:-PT15M\nEND:VALARM"


class Linked:
    """A calendar elsewhere, as Skippy shows it."""

    def __init__(self, home, connection):
        self.home, self.id = home, connect(home.server, connection)

    def sync(self):
        self.home.server.post("/api/door-test", {"id": self.id})
        return self.shown()

    def events(self):
        days = {"from": DAY, "to": DAY + timedelta(days=21)}
        return self.home.server.get("/api/calendar", **days)

    def shown(self):
        return [(event["title"], event["start"][:16]) for event in self.events()]

    def write(self, action, **fields):
        return self.home.server.post("/api/calendar-write", {"action": action, **fields})

    def move(self, start):
        return self.write("change", id=self.events()[0]["id"], start=start)


@pytest.fixture(scope="module")
def shared_radicale():
    with Radicale() as radicale:
        yield radicale


@pytest.fixture
def radicale(shared_radicale):
    shared_radicale.down = shared_radicale.read_only = False
    return shared_radicale


@pytest.fixture
def google(radicale):
    with Google(radicale) as google:
        google.calendar.put("swim.ics", ics(SWIM + ALARM))
        yield google
    assert not google.refusals


@pytest.fixture
def through_google(home, google):
    linked = Linked(home, google.connection)
    google.sign_in(await_health(home.server, linked.id, "signIn")["url"])
    await_health(home.server, linked.id, "connected")
    linked.there = google.calendar
    linked.sync()
    return linked


@pytest.fixture
def through_caldav(home, radicale, request):
    there = radicale.calendar(request.node.name)
    there.put("swim.ics", ics(SWIM + ALARM))
    linked = Linked(home, there.connection)
    await_health(home.server, linked.id, "connected")
    linked.there = there
    linked.sync()
    return linked


@pytest.fixture(params=["caldav", "google"])
def linked(request):
    return request.getfixturevalue(f"through_{request.param}")


def test_what_happens_on_the_server_shows_in_skippy(linked):
    [event] = linked.events()
    assert (event["title"], event["start"][:16], event["family"]) == (
        "Swimming",
        f"{DAY}T10:00",
        True,
    )

    linked.there.put("swim.ics", ics(SWIM.replace("Swimming", "Diving")))
    assert linked.sync() == [("Diving", f"{DAY}T10:00")]
    assert linked.events()[0]["id"] == event["id"]
    linked.there.remove("swim.ics")
    assert linked.sync() == []


def test_a_move_by_id_reaches_the_server_and_keeps_what_skippy_does_not_know(home, model, linked):
    move = "change_event", {"id": linked.events()[0]["id"], "start": "15:30"}
    model.on("Move swimming to 15:30", "Moved it.", move)
    [receipt] = home.server.chat("Move swimming to 15:30")["receipts"]
    [(name, moved)] = linked.there.contents().items()
    assert name == "swim.ics"
    for kept in (f"{DAY:%Y%m%d}T153000", "red towel", "X-COLOUR:teal", "TRIGGER:-PT15M"):
        assert kept in moved
    assert linked.sync() == [("Swimming", f"{DAY}T15:30")]

    home.server.post("/api/undo", {"receiptId": receipt["id"]})
    assert f"{DAY:%Y%m%d}T100000" in linked.there.contents()["swim.ics"]
    assert linked.sync() == [("Swimming", f"{DAY}T10:00")]


def test_adding_cancelling_and_undoing_reach_the_server(home, linked):
    def there():
        return "".join(linked.there.contents().values())

    added = linked.write("add", title="Lunch; with Gran", start=f"{DAY} 12:00", family=True)
    assert "SUMMARY:Lunch\\; with Gran" in there()
    assert [title for title, _ in linked.sync()] == ["Swimming", "Lunch; with Gran"]
    home.server.post("/api/undo", {"receiptId": added["id"]})
    assert "Lunch" not in there()

    cancelled = linked.write("cancel", id=linked.events()[0]["id"])
    assert there() == ""
    home.server.post("/api/undo", {"receiptId": cancelled["id"]})
    assert "red towel" in there()
    assert linked.sync() == [("Swimming", f"{DAY}T10:00")]


def test_a_newer_version_on_the_server_is_not_overwritten(linked):
    linked.there.put("swim.ics", ics(SWIM.replace("Swimming", "Diving")))
    newer = linked.there.contents()
    with pytest.raises(AssistantError, match="answered"):
        linked.move("15:30")
    assert linked.there.contents() == newer
    assert linked.sync() == [("Diving", f"{DAY}T10:00")]


def test_one_occurrence_moves_inside_its_series(through_caldav):
    linked, week = through_caldav, timedelta(days=7)
    linked.there.put("swim.ics", ics(f"{SWIM}\nRRULE:FREQ=WEEKLY;COUNT=3"))
    linked.sync()
    linked.write("change", id=linked.events()[0]["id"], which=str(DAY + week), start="15:30")
    [series] = linked.there.contents().values()
    assert "RECURRENCE-ID" in series
    starts = [start for _, start in linked.sync()]
    assert starts == [f"{DAY}T10:00", f"{DAY + week}T15:30", f"{DAY + 2 * week}T10:00"]


@pytest.mark.parametrize("trouble", ["down", "read_only"])
def test_a_server_that_fails_changes_nothing_and_confirms_nothing(
    home, model, radicale, through_caldav, trouble
):
    linked, before = through_caldav, through_caldav.there.contents()
    setattr(radicale, trouble, True)
    model.on("Cancel swimming", "Cancelled.", ("cancel_event", {"id": linked.events()[0]["id"]}))
    answer = home.server.chat("Cancel swimming")
    assert answer["receipts"] == []
    assert "Cancelled" not in answer["reply"]
    with pytest.raises(AssistantError, match="answered"):
        linked.write("add", title="Lunch", start=f"{DAY} 12:00", family=True)
    assert linked.shown() == [("Swimming", f"{DAY}T10:00")]
    assert linked.there.contents() == before


def test_a_private_event_stays_off_the_familys_server(through_caldav):
    through_caldav.write("add", title="Marzipan tasting", start=f"{DAY} 12:00")
    assert len(through_caldav.sync()) == 2
    assert list(through_caldav.there.contents()) == ["swim.ics"]


def test_a_persons_calendar_is_theirs_alone(home, radicale):
    there = radicale.calendar("Rosa's")
    there.put("swim.ics", ics(SWIM))
    home.server.post("/api/people", {"name": "Rosa"})
    assert Linked(home, there.connection | {"person": "Rosa"}).sync() == []
    days = {"from": DAY, "to": DAY + timedelta(days=1)}
    [event] = home.server.as_person("Rosa").get("/api/calendar", **days)
    assert (event["title"], event["family"]) == ("Swimming", False)


def test_disconnecting_deletes_nothing_on_the_server(home, through_caldav):
    write(home.server, "disconnect", id=through_caldav.id)
    assert list(through_caldav.there.contents()) == ["swim.ics"]


def test_a_wrong_password_is_a_failing_connection(home, radicale):
    connection = radicale.calendar("Locked").connection | {"secrets": {"password": "wrong"}}
    assert await_health(home.server, connect(home.server, connection), "failing")["message"]


def test_an_event_with_guests_is_left_alone(home, radicale):
    calendar = radicale.calendar("Club")
    guests = "\nORGANIZER:mailto:coach@club.example\nATTENDEE:mailto:leo@home.example"
    calendar.put("swim.ics", ics(SWIM + guests))
    linked = Linked(home, calendar.connection)
    before = linked.sync()
    with pytest.raises(AssistantError, match="guests"):
        linked.write("cancel", id=linked.events()[0]["id"])
    assert linked.sync() == before == [("Swimming", f"{DAY}T10:00")]


def test_undoing_a_move_to_a_private_calendar_puts_the_familys_event_back_whole(home, radicale):
    family, own = radicale.calendar("Everybody"), radicale.calendar("Mine")
    family.put("swim.ics", ics(SWIM))
    linked = Linked(home, family.connection)
    Linked(home, own.connection | {"person": "owner"}).sync()
    linked.sync()
    receipt = linked.write("change", id=linked.events()[0]["id"], family=False)
    assert (len(family.contents()), len(own.contents())) == (0, 1)

    home.server.post("/api/undo", {"receiptId": receipt["id"]})
    assert not own.contents()
    assert "red towel" in str(family.contents())


def test_a_subscription_is_read_only_and_its_address_is_a_secret(home, stack):
    feed = stack.enter_context(Feed())
    feed.text = ics(SWIM)
    linked = Linked(home, feed.connection)
    assert linked.sync() == [("Swimming", f"{DAY}T10:00")]
    with pytest.raises(AssistantError, match="can only be read"):
        linked.move("15:30")

    feed.text = "<html>Down for repairs</html>"
    with pytest.raises(AssistantError, match="answered") as failure:
        linked.sync()
    assert linked.shown() == [("Swimming", f"{DAY}T10:00")]
    assert "private-4f9a" not in json.dumps(home.server.get("/api/doors")) + str(failure.value)

    feed.text = ics(SWIM.replace("UID:swim", "UID:dive").replace("Swimming", "Diving"))
    assert linked.sync() == [("Diving", f"{DAY}T10:00")]


def test_google_is_refreshed_until_the_grant_is_revoked(home, google, through_google):
    linked = through_google
    google.access_tokens.clear()
    linked.move("15:30")
    home.restart()
    assert linked.sync() == [("Swimming", f"{DAY}T15:30")]

    google.access_tokens.clear()
    google.refresh_tokens.clear()
    with pytest.raises(AssistantError, match="answered"):
        linked.sync()
    google.sign_in(await_health(home.server, linked.id, "signIn")["url"])
    await_health(home.server, linked.id, "connected")


def test_a_sign_in_with_another_state_is_not_taken(home, google):
    id = connect(home.server, google.connection)
    url = await_health(home.server, id, "signIn")["url"]
    with suppress(HTTPError):
        google.sign_in(url.replace("state=", "state=other"))
    assert not google.refresh_tokens
    assert health(home.server, id)["state"] != "connected"
