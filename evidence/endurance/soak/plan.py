"""Who says what, by which door and when, and which turns the model fails."""

import itertools
import random
from dataclasses import dataclass

from endurance import nonces, script

SEED = 5000
TURNS_A_SECOND = 11
# The slow doors keep under their limits: WhatsApp's 12 sends a minute, and a call's real time.
SHARES = {"socket": 0.36, "slack": 0.2, "mail": 0.03, "whatsapp": 0.008, "voice": 0.006}
DOORS = ["hub", *SHARES]
FEWEST_ON_A_DOOR = 3
TYPISTS = ["owner", "Rosa", "Victor", "Leo", "Maya"]
PEOPLE = {
    "hub": TYPISTS,
    "socket": TYPISTS,
    "slack": TYPISTS[:3],
    "mail": TYPISTS[:3],
    "whatsapp": ["owner"],
    "voice": ["Maya"],
}
MODEL_FAULTS = ["500", "429", "cut stream", "garbage", "stall", "malformed call"]
FAULTS = ["kill", "full disk", *MODEL_FAULTS]
WRITING_SHARE, FAULTY_SHARE = 0.5, 0.06


@dataclass
class Turn:
    nonce: str
    door: str
    person: str
    at_s: float
    writes: bool
    fault: str | None = None
    # 1 is after the change has been made.
    fault_step: int = 0
    # Skippy tries a request three times, so some faults are outlasted and some are not.
    fault_times: int = 1

    @property
    def words(self) -> str:
        return script.words(self.nonce, self.writes)


def turns(count: int) -> list[Turn]:
    chance, numbers = random.Random(SEED), itertools.count()
    counts = {door: max(round(count * share), FEWEST_ON_A_DOOR) for door, share in SHARES.items()}
    counts["voice"] = min(counts["voice"], nonces.MOST_SPOKEN)
    counts["hub"] = max(count - sum(counts.values()), FEWEST_ON_A_DOOR)
    planned = [
        Turn(
            nonces.spoken(place) if door == "voice" else nonces.typed(next(numbers)),
            door,
            chance.choice(PEOPLE[door]),
            (place + chance.random()) / many * count / TURNS_A_SECOND,
            chance.random() < WRITING_SHARE,
        )
        for door, many in counts.items()
        for place in range(many)
    ]
    faulty = min(max(round(count * FAULTY_SHARE), 2 * len(MODEL_FAULTS)), len(planned))
    for turn, fault in zip(chance.sample(planned, faulty), itertools.cycle(MODEL_FAULTS)):
        turn.fault, turn.fault_times = fault, chance.choice([1, 3])
        turn.writes |= fault == "malformed call"
        turn.fault_step = chance.randrange(2) if turn.writes and fault != "malformed call" else 0
    return sorted(planned, key=lambda turn: turn.at_s)
