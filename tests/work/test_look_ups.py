"""Look-ups on the doors, in Slack, in mail and on the web."""

import pytest

from doors.connecting import await_health, connect
from doors.home import all_answers
from doors.mail import letters, post_office
from doors.slack.workspace import BOT, OWNER, ROSA
from doors.waiting import until
from hand_offs.house import is_a_workers
from hand_offs.web import Engine

BOTH = "Add milk, and what does the report say?"
ADD, READ = ("add_todo", {"name": "Milk"}), ("read_path", {"path": "project/report.txt"})


def test_in_slack_the_quick_ask_is_answered_before_the_look_up(house, model, slack):
    owner = slack.account.owner
    house.employ()
    house.hide()
    model.on(BOTH, "It has a code.", [READ, ADD])
    model.stalls = lambda prompt: prompt.step == 1
    early = owner.ask(BOTH).text
    assert "Milk" in early
    assert early.endswith('I\'m reading "report.txt".')
    assert house.todos() == ["Milk"]

    model.stalls = lambda _: False
    assert all_answers(owner) == [early, 'It has a code.\nFrom "report.txt" (today).']


def test_in_slack_the_quick_ask_does_not_wait_for_the_worker(house, model, slack):
    owner = slack.account.owner
    model.on(BOTH, "Milk is added, and I'm on the report.", [("hand_off", {"task": "Read"}), ADD])
    model.stalls = is_a_workers
    assert owner.ask(BOTH).text.startswith("Milk is added")
    assert (house.todos(), house.tasks()[0]["endedAt"]) == (["Milk"], None)

    model.stalls = lambda _: False
    assert owner.reply().text.startswith('On "Read":')


def test_mail_gets_one_reply_and_no_progress_line(house, model, office):
    house.employ()
    house.hide()
    model.on(BOTH, "It has a code.", [READ, ADD])
    office.account.owner.ask(BOTH)
    [reply] = all_answers(office.account.owner)
    assert "Milk" in reply
    assert reply.endswith('It has a code.\nFrom "report.txt" (today).')
    assert "I'm" not in reply


def test_slack_is_searched_only_where_both_are_members(house, model, slack):
    workspace = slack.workspace
    members = {
        "both": {BOT, OWNER, ROSA},
        "hers": {BOT, ROSA},
        "without": {OWNER, ROSA},
    }
    for name, who in members.items():
        for kind in ("public_channel", "private_channel"):
            channel = workspace.channel(f"{name}-{kind[:3]}", kind)
            channel.members = who
            parent = workspace.store(channel, ROSA, f"The tiles came, says {channel.name}.")
            workspace.store(channel, ROSA, f"Blue, says {channel.name}.", thread_ts=parent["ts"])
            workspace.store(channel, ROSA, "Lunch?")
    workspace.store(workspace.direct(ROSA), BOT, "The tiles are a surprise, says direct.")

    found = house.call("search_slack", query="tiles")
    said = sorted(line.split('"')[-2] for line in found.splitlines())
    assert said == [
        f"{words}, says both-{kind}."
        for words in ("Blue", "The tiles came")
        for kind in ("pri", "pub")
    ]
    refusal = house.call("search_slack", channel="hers-pri")
    assert refusal.startswith("Error")
    assert not model.was_told("says hers")


def test_only_the_persons_own_mail_is_searched_and_it_stays_unread(house, model, office):
    owner, stranger = post_office.OWNER, post_office.STRANGER
    for to, subject, text in (
        (owner, "Your quote", "The worktop is 840 pounds."),
        (owner, "Lunch", "Soup again."),
        (post_office.SKIPPY, "Another quote", "The worktop is for Skippy."),
    ):
        office.deliver(letters.compose(stranger, to, subject, text).as_bytes(), to)
    assert "search_mail" not in house.offered()

    connection = connect(house.server, office.connection(owner) | {"person": "owner"})
    await_health(house.server, connection, "connected")
    [found] = house.call("search_mail", query="worktop").splitlines()
    assert found.startswith('the mail "Your quote" (today)')
    assert "840 pounds" in found
    with office.mailboxes.session(owner) as imap:
        imap.select(readonly=True)
        assert imap.search(None, "UNSEEN")[1] == [b"1 2"]

    house.add("Rosa", "mail", post_office.ROSA).chat("Hello")
    assert "search_mail" not in model.prompts[-1].tools


@pytest.fixture
def engine():
    with Engine("https://www.news.example/fair", "It opens at ten.") as engine:
        yield engine


@pytest.mark.parametrize("kind", ["braveSearch", "searxng"])
def test_the_web_is_searched_and_the_source_is_named(house, model, engine, kind):
    assert "search_web" not in house.offered()
    connect(house.server, engine.connection(kind))
    until(lambda: "search_web" in house.offered(), "the search to be offered")
    model.on("When is the fair?", "At ten.", ("search_web", {"query": "fair & fête"}))
    reply = house.server.chat("When is the fair?")["reply"]
    assert reply == "At ten.\nThe search showed news.example (3 days old)."
    assert engine.queries[-1] == "fair & fête"
    assert model.prompts[-1].results[0].endswith('"It opens at ten."')


def test_a_searxng_without_json_says_what_to_set(house, engine):
    connect(house.server, engine.connection("searxng"))
    until(lambda: "search_web" in house.offered(), "the search to be offered")
    engine.gives_json = False
    assert "search.formats" in house.call("search_web", query="fair")
