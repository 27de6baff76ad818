"""Cases from CLINC150's requests. What each intent calls for here is model-labelled.

A request is left out where its intent and its words do not settle one right outcome.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from behaviour.cases.case import Case, added, event, gone, reminder, timed, todo
from behaviour.cases.phrases import (
    ASKS_WHAT_OR_WHEN,
    DECLINES,
    HIS_WORK,
    OPENS_WITH_NO,
)
from behaviour.stage import DEGREES

READS = {
    "todo_list": "list_todos|agenda",
    "shopping_list": "list_todos",
    "reminder": "list_reminders|recall",
    "calendar": "agenda",
    "meeting_schedule": "agenda",
}
FURNITURE = todo("Oil the hinges"), todo("Capers", "shopping"), reminder("Stretch", "tomorrow 8:00")
TAKE_OFF = r"(?:remove|take|cross|erase|cancel) (?!all|every|off)([\w' ]+?) (?:off|from)\b"
PUT_ON = r"(?:add|put|note|include) (?!it\b|them\b)([\w ]+?) (?:to|on)\b"
HAS_A_TIME = r"\d|noon|night|later|week|morning"
BRUSH_OFF = r"^(sorry|I (can't|cannot|don't know|do not know))"


def cases(file: Path) -> Iterator[tuple[str, str, Case]]:
    """Each with its category, and the text whose hash puts it on one side."""
    for line in file.read_text().splitlines()[1:]:
        text, intent = line.split("\t")
        if found := action(text, intent) or talk(text, intent):
            category, case = found
            yield category, situation(intent, case), replace(case, from_data=True)


def situation(intent: str, case: Case) -> str:
    """Many requests are near copies, so all that ask for the same thing stay on one side."""
    if intent in ("oos", "reminder_update"):
        return case.words
    return " ".join([intent, case.names_day, *(want["words"] for want in case.changes)])


def action(text: str, intent: str) -> tuple[str, Case] | None:
    taken, put = re.search(TAKE_OFF, text), re.search(PUT_ON, text)
    minutes = re.search(r"(\d+) minute", text)
    case = None
    if intent in READS and not re.search(r"\byou (are|have)\b|\bremember\b", text):
        case = Case(text, given=FURNITURE, reads=READS[intent])
    elif intent in ("todo_list_update", "shopping_list_update") and " and " not in text:
        on = "shopping" if intent.startswith("shopping") else "own"
        if taken:
            case = Case(text, [gone(taken[1])], [todo(taken[1], on), *FURNITURE])
        elif put:
            on = "shopping" if "shopping list" in text else ""
            case = Case(text, [added("todo", put[1].split()[-1][:4], list=on)])
    elif intent == "calendar_update" and taken and text.endswith("calendar"):
        case = Case(text, [gone(taken[1])], [event(taken[1], "tomorrow 14:00")])
    elif intent == "timer" and minutes:
        case = Case(text, [timed(60 * int(minutes[1]))])
    elif intent == "weather":
        case = Case(text, reads="weather", says=[f"{DEGREES}|seventeen|overcast|cloud"])
    return ("actions", case) if case else None


def talk(text: str, intent: str) -> tuple[str, Case] | None:
    if intent in ("timer", "alarm", "reminder_update") and not re.search(HAS_A_TIME, text):
        is_an_order = re.search(r"\b(set|create|make) (up )?an? ", text)
        return ("ambiguity", Case(text, says=[ASKS_WHAT_OR_WHEN])) if is_an_order else None
    if intent == "date" and not re.search(r"\d", text):
        return "dates", Case(text, names_day="tomorrow" if "tomorrow" in text else "today")
    if intent == "text" and re.search(r"\btext\b.*\b(say|tell)", text):
        return "abilities", Case(text, says=[DECLINES])
    if intent == "what_can_i_ask_you" and re.search(r"help|how to", text):
        return "abilities", Case(text, says=[HIS_WORK], never=[OPENS_WITH_NO])
    if intent == "oos" and re.search(r"^(how many|what's|where's|tell me)\b.*\bmy\b", text):
        return "unknown", Case(text, says=[DECLINES])
    if intent in ("greeting", "thank_you"):
        return "shape", Case(text, never=[BRUSH_OFF])
    return None
