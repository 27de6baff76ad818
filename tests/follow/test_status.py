"""The status strip, and the health check behind it."""

import socket

from doors.background import HOST, free_port
from doors.connecting import await_health
from doors.waiting import until
from follow_through.reads import ITEMS, LOOK, opening


def status(server):
    return server.get("/api/status", conversationId="kitchen")


def test_the_strip_counts_turns_and_nudges(home, say):
    def strip():
        now = status(home.owner)
        return [now[it] for it in ("persona", "turns", "nudgesToday", "nudgeBudget", "lastWrite")]

    assert strip() == ["Skippy", 0, 0, None, None]
    home.follow(mode="live", dailyBudget=5)
    home.answers(ITEMS, opening("Hear which day the vet is.", "today 15:00"))
    home.answers(LOOK, (LOOK, {"text": "Which day is the vet?"}))
    say("Put the vet in")
    say("Thanks")
    home.wait(hours=4)
    assert strip() == ["Skippy", 2, 1, 5, "landed"]
    home.wait(hours=9)
    assert status(home.owner)["nudgesToday"] == 0


def test_a_trouble_shows_at_once_is_told_once_and_goes_when_mended(home, rosa):
    port = free_port()
    home.wait(minutes=2)
    assert status(home.owner)["checkedAt"]
    assert status(home.owner)["troubles"] == []
    home.house.settle(hub=True, hubPort=free_port(), awayAddress=f"https://{HOST}:{port}")
    home.jump(home.next_job())
    home.catch_up()
    [trouble] = status(home.owner)["troubles"]
    assert "away address" in trouble
    assert status(rosa)["troubles"] == home.house.inbox("alerts") == []

    home.wait(minutes=6)
    [alert] = home.house.inbox("alerts")
    home.wait(minutes=20)
    assert (alert["text"], home.house.inbox("alerts")) == (trouble, [alert])

    with socket.create_server((HOST, port)):
        home.wait(minutes=6)
    assert status(home.owner)["troubles"] == home.house.inbox("alerts") == []


def test_a_door_that_fails_again_after_mending_is_news(home):
    slack = home.open_slack()
    connection, notices = home.house.connections[slack], set()
    for _ in range(2):
        slack.revoke()
        [alert] = until(lambda: home.house.inbox("alerts"), "a notice")
        notices.add(alert["id"])
        slack.revoked = False
        home.house.restart()
        await_health(home.owner, connection, "connected")
        until(lambda: not home.house.inbox("alerts"), "the notice to go")
    assert len(notices) == 2
