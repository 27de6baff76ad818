"""What a case is: what stands beforehand, what is said, and what should come of it."""

from collections.abc import Sequence
from dataclasses import dataclass

CATEGORIES = (
    "actions",
    "dates",
    "memory",
    "corrections",
    "several",
    "ambiguity",
    "unknown",
    "abilities",
    "shape",
)

# A route and its body. The route `said` stands for a past turn, which is imported.
Seed = tuple[str, dict[str, object]]
# A pattern for each field of one changed item. `when` is in the form that `moments` reads.
Want = dict[str, str]


@dataclass(frozen=True)
class Case:
    words: str
    # Every change to the store. With none, nothing may change.
    changes: Sequence[Want] = ()
    given: Sequence[Seed] = ()
    # A turn that the model takes first, so that it has seen its own calls.
    after: str = ""
    # Patterns that the reply must all match, and must not match.
    says: Sequence[str] = ()
    never: Sequence[str] = ()
    # A pattern for the reply's first sentence.
    opens: str = ""
    # A day that the reply must name.
    names_day: str = ""
    # A pattern for a tool that must have run.
    reads: str = ""
    # The longest reply of a good shape, in words.
    most_words: int = 45
    from_data: bool = False


Pool = dict[str, list[Case]]


def todo(name: str, on: str = "own", due: str | None = None) -> Seed:
    return "todo-store-write", {"action": "add", "name": name, "list": on, "due": due}


def event(title: str, start: str, **more: object) -> Seed:
    return "calendar-write", {"action": "add", "title": title, "start": start, **more}


def reminder(text: str, at: str) -> Seed:
    return "reminder-write", {"action": "add", "text": text, "at": at}


def card(title: str) -> Seed:
    return "card-write", {"action": "add", "title": title}


def written(text: str) -> Seed:
    return "note-write", {"text": text}


def fact(subject: str, text: str) -> Seed:
    return "fact-write", {"subject": subject, "text": text}


def said(text: str, hours_ago: float = 0) -> Seed:
    """With no age, it was said a moment ago in the case's own conversation."""
    return "said", {"text": text, "hours_ago": hours_ago}


def added(kind: str, words: str = "", **fields: str) -> Want:
    return {"how": "added", "kind": kind, "words": words, **fields}


def bought(words: str) -> Want:
    return added("todo", words, list="shopping")


def timed(seconds: int) -> Want:
    return added("reminder", seconds=f"^{seconds}$")


def changed(words: str, **fields: str) -> Want:
    """The same item, by its id."""
    return {"how": "changed", "words": words, **fields}


def gone(words: str) -> Want:
    return {"how": "removed|completed", "words": words}
