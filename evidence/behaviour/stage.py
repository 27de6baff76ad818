"""One household in which each visitor starts from nothing, for any model."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

from behaviour.cases.belongings import belongings, removal
from ear.assistant import AssistantError
from hand_offs.web import Weather
from household import Server, served

# It stands early in the prompt. Each visitor takes it over, so that the model's prefix lasts.
NAME = "Robin"
HOUR = 9
DEGREES = 17
# A read of the last visitor's conversation would take the model's time and its prefix.
SETTINGS = {"place": "Leeds", "followThrough": {"reflects": False}}


def morning() -> tuple[str, timezone]:
    """A zone where the day is young, so that "tonight" and "at noon" are always still to come.

    A false clock would do it too, but no hosted model's certificate would then be valid.
    """
    ahead = (HOUR - datetime.now(timezone.utc).hour + 11) % 24 - 11
    return f"Etc/GMT{-ahead:+d}", timezone(timedelta(hours=ahead))


@dataclass
class Stage:
    owner: Server
    visitors: int = 0

    @contextmanager
    def visitor(self) -> Iterator[tuple[Server, datetime]]:
        """A new person's way in, and the time on their clock."""
        zone, offset = morning()
        self.visitors += 1
        self.owner.post("/api/people", {"name": NAME, "zone": zone})
        person = replace(self.owner, token=self.owner.as_person(NAME).token)
        if left := belongings(person, datetime.now(offset)):
            raise AssistantError(f"The last visitor's things could not be cleared away: {left}")
        yield person, datetime.now(offset)
        for id, item in belongings(person, datetime.now(offset)).items():
            if way := removal(id, item):
                # A card that was given to the owner is only theirs to remove.
                for remover in (person, self.owner):
                    with suppress(AssistantError):
                        remover.post(*way)
                        break
        person.post("/api/me", {"name": f"Visitor {self.visitors}"})


@contextmanager
def staged(skippy: Path, model: Mapping[str, str]) -> Iterator[Stage]:
    with Weather(DEGREES) as weather, served(skippy, {**model, **weather.env}, SETTINGS) as owner:
        yield Stage(owner)
