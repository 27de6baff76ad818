"""A background read is of one record, as a turn is."""

import json

from follow_through.reads import IDLE, ITEMS, LOOK, opening


def test_no_read_mixes_two_peoples_words(home, say, rosa):
    words = {"owner": "marzipan", "Rosa": "quince"}
    home.follow(mode="preview")
    home.answers(LOOK, (LOOK, {"text": "Any news?"}))
    for name, word in words.items():
        home.answers(ITEMS, opening(f"Hear about the {word}.", "today 15:00"))
        say(f"The surprise is {word}", "kitchen", name)
    home.answers(ITEMS, IDLE[ITEMS])
    for name, word in words.items():
        say(f"More about the {word}", "study", name)
        say("Thanks", "study", name)
    home.wait(hours=4)

    for read in IDLE:
        found = [{it for it in words.values() if it in ask.everything} for ask in home.asked(read)]
        assert {"marzipan"} in found, read
        assert {"quince"} in found, read
        assert {"marzipan", "quince"} not in found, read
    for name, word in words.items():
        view = json.dumps(home.person(name).get("/api/follow-through"))
        assert [it for it in words.values() if it in view] == [word]
