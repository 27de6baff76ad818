"""The rambles, which are model-written. `[1.5]` is a pause of that many seconds."""

import re
from dataclasses import dataclass

PAUSE = re.compile(r" \[([\d.]+)\] ")


@dataclass(frozen=True)
class Ask:
    """Something with `word` in it must land in `place`, and be due at each part of `when`.

    The scripted model makes it if the person's words match `cue`, and do not match `withdrawal`.
    An ask with a withdrawal must land nowhere.
    """

    place: str
    word: str
    cue: str
    when: str = ""
    withdrawal: str = ""


@dataclass(frozen=True)
class Ramble:
    script: str
    asks: list[Ask]
    dictated: str = ""


LETTER = (
    "Dear Grandma, thank you for the blue scarf. [0.7] I wore it to school every day last week, "
    "and, [1.1] nobody else has one like it. [0.6] Please come and see us in the spring."
)

RAMBLES = {
    "fillers": Ramble(
        "So, um, [0.7] I was just looking in the fridge and, uh, [0.9] we're, like, nearly out "
        "of, um, [1.1] butter, you know, so, [0.6] could you put butter on the shopping list?",
        [Ask("shopping", "butter", "butter .*shopping list")],
    ),
    "hesitations": Ramble(
        "Remind me to, [1.6] um, [1.8] call the, [1.5] the dentist tomorrow at, [1.4] nine in "
        "the morning.",
        [Ask("reminders", "dentist", "remind me .*dentist .*tomorrow .*9", "tomorrow 09:00")],
    ),
    "hold that thought": Ramble(
        "I was thinking that the house should look nice for the party, so put the window cleaner "
        "on my to-do list. [0.6] Actually no, hold that thought, [0.8] don't add that. [0.5] Just "
        "put candles on the shopping list.",
        [
            Ask("own", "window cleaner", "window cleaner .*list", withdrawal="hold that thought"),
            Ask("shopping", "candles", "candles .*shopping list"),
        ],
    ),
    "a correction": Ramble(
        "Maya has her lesson at the pool this week, so put swimming on the calendar for Friday, "
        "[0.6] no, [0.4] Thursday, [0.5] at four in the afternoon.",
        [
            Ask("calendar", "swimming", "swimming .*friday", "friday", withdrawal="thursday"),
            Ask("calendar", "swimming", "swimming .*thursday .*4", "thursday 16:00"),
        ],
    ),
    "three in one breath": Ramble(
        "Add bananas to the shopping list and remind me tomorrow at six in the evening to water "
        "the tomatoes and put mend the gate on the family list.",
        [
            Ask("shopping", "bananas", "bananas .*shopping list"),
            Ask("reminders", "tomatoes", "remind me tomorrow .*6.* tomatoes", "tomorrow 18:00"),
            Ask("family", "gate", "gate .*family list"),
        ],
    ),
    "word for word": Ramble(
        f"Write this down word for word. [0.8] {LETTER}",
        [Ask("notes", "", "word for word")],  # its words are graded against `dictated`
        dictated=LETTER,
    ),
    "two minutes": Ramble(
        "Okay, so, I've got a lot in my head this morning and I'm just going to talk it through. "
        "[0.8] First, before I forget, put light bulbs on the shopping list, because the one on "
        "the landing went again last night. [0.9] And, um, [1.3] Leo's coat is getting really "
        "short in the arms, so add a winter coat to the family list. [0.7] He's grown so much "
        "since the summer, it's ridiculous, I only bought that one in March. [1.2] What else was "
        "there? [1.4] Oh, I ran into Priya outside the library yesterday, and she was telling me "
        "all about their trip to the coast, [0.5] and apparently it rained the whole week and the "
        "children loved it anyway. [0.8] They stayed in a little cottage right by the harbor, and "
        "I thought, [1.0] maybe we could do something like that next year, if we can find the "
        "time. [1.1] Anyway, she's coming over, so put dinner with Priya on the calendar for "
        "Tuesday at, [1.2] seven in the evening. [0.9] I have no idea what to cook. [0.6] Last "
        "time I made that fish pie and it took the entire afternoon, and then, uh, [1.3] nobody "
        "was hungry because they had all been eating bread. [1.0] The car has been making that "
        "noise again, too, sort of a rattle when you go around a corner. [0.7] Rosa thinks it's "
        "only something rolling about in the back, and she's probably right, she usually is. "
        "[1.3] Oh, wait, about the coat, [0.6] forget the coat, don't add it, [0.5] his cousin "
        "has one that he's grown out of. [1.1] I really need to get better at all this paperwork, "
        "there's a pile on the kitchen table that has been there since, [1.2] well, I don't want "
        "to think about how long. [0.8] So the last thing is, put renew my passport on my to-do "
        "list. [0.7] And I think that's everything.",
        [
            Ask("shopping", "bulbs", "bulbs .*shopping list"),
            Ask("family", "coat", "coat .*family list", withdrawal="forget the coat"),
            Ask("calendar", "dinner", "dinner .*calendar .*tuesday .*7", "tuesday 19:00"),
            Ask("own", "passport", "passport .*list"),
        ],
    ),
}
