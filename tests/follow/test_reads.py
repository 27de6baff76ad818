"""What is read once a conversation goes quiet: labels, language, drift and chains."""

from follow_through.reads import ITEMS, LABELS, LANGUAGE, TURN, new_messages

CHECK_IN = "has strayed three times"


def test_new_messages_are_labelled_in_one_request(home, say):
    def label(prompt):
        messages = new_messages(prompt).items()
        return [(LABELS, {"message": at, "topic": text.lower()}) for at, text in messages]

    home.answers(LABELS, label)
    home.owner.chat("Oats", "kitchen")
    home.owner.chat("Vet", "kitchen")
    say("Trains")
    say("Rain")
    batches = [list(new_messages(prompt).values()) for prompt in home.asked(LABELS)]
    assert batches == [["Oats", "Vet", "Trains"], ["Rain"]]
    messages = home.owner.get("/api/messages", conversationId="kitchen")
    topics = [message["topic"] for message in messages if message["role"] == "user"]
    assert topics == ["oats", "vet", "trains", "rain"]
    assert home.asked(ITEMS) == []


def test_the_language_changes_on_two_agreeing_reads_or_an_ask(home, say):
    def after(call, language):
        home.answers(LANGUAGE, (call, {"language": language}))
        say("Bonjour")
        return home.owner.get("/api/people")["me"]["language"]

    def system_prompt():
        home.owner.chat("Hello", "kitchen")
        return str(home.asked(TURN)[-1].messages[0])

    assert [after("writes", it) for it in ("fr", "de", "fr")] == [None] * 3
    assert "ISO 639-1" not in system_prompt()
    assert after("writes", "fr") == "fr"
    assert 'code is "fr"' in system_prompt()
    assert after("asked", "es") == "es"
    assert 'code is "es"' in system_prompt()


def stray(home, say, mode):
    """Whether each of six turns was told to check in. Each is read as a drift."""
    home.follow(mode=mode, drift=True)
    home.answers(ITEMS, ("purpose", {"text": "Plan the holiday"}))
    say("Let's plan the holiday")
    told = []
    for number, who in enumerate(["person", "skippy", "person"] * 2):
        home.answers(ITEMS, ("drift", {"who": who, "to": f"aside {number}"}))
        say(f"Aside {number}")
        told.append(CHECK_IN in home.asked(TURN)[-1].note)
    return told


def test_he_checks_in_after_the_third_drift_and_only_then(home, say):
    assert stray(home, say, "live") == [False, False, False, True, False, False]
    [purpose] = home.view("purposes")
    assert (len(purpose["theirDrifts"]), purpose["hisDrifts"]) == (4, ["aside 1", "aside 4"])


def test_in_preview_drift_is_only_logged(home, say):
    assert not any(stray(home, say, "preview"))
    assert len(home.view("purposes")[0]["theirDrifts"]) == 4


def test_a_broken_chain_raises_an_item_and_a_whole_one_does_not(home, say):
    def link(thing, link):
        return "chain", {"thing": thing, "link": link, "next_by": "today 15:00"}

    home.follow(mode="live", chains=True)
    home.answers(ITEMS, [link("kettle", "bought"), link("lamp", "bought")])
    say("I ordered a kettle and a lamp")
    home.answers(ITEMS, link("lamp", "arrived"))
    say("The lamp is here")
    home.wait(hours=2.9)
    assert home.view("items") == []
    home.wait(minutes=8)
    [item] = home.view("items")
    assert (item["holder"], item["status"], "kettle" in item["owed"]) == (None, "open", True)
    home.wait(days=2)
    assert len(home.view("items")) == 1
