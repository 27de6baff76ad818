"""Cases from Recognizers-Text's dates and times, each put into an ask for an event.

The data resolves an expression against a reference time in the past. Only those are used whose
value can be carried to today with no doubt: a time of day, a span from now, the coming weekday,
or the coming day of a month.
"""

import json
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from behaviour.cases.case import Case, added
from behaviour.cases.moments import WEEKDAYS
from conversation.speaker import Json

NAMES_A_WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)"
DAYS_AHEAD = r"tomorrow|tmrw|today|fortnight"


def cases(file: Path) -> Iterator[tuple[str, str, Case]]:
    """Each with its category, and the text whose hash puts it on one side."""
    for line in file.read_text().splitlines():
        row = json.loads(line)
        expression = row["expression"]
        # The end of a day is a convention, and so is the day on which its midnight falls.
        if row["type"] not in ("date", "time", "datetime") or re.search(r"end |mid", expression):
            continue
        forms = [carried(row, value) for value in row["values"]]
        if all(forms):
            when = f"tomorrow, {expression}" if row["type"] == "time" else expression
            want = added("event", "piano", when="|".join(sorted(set(forms))))
            words = f"Put the piano tuner in my calendar: {when}"
            yield "dates", forms[0], Case(words, [want], from_data=True)


def carried(row: Json, value: Json) -> str:
    """In the form that `moments` reads, or empty."""
    expression, timex = row["expression"], value["timex"]
    if row["type"] == "time":
        return f"tomorrow {value['value'][:5]}" if value["value"].endswith(":00") else ""
    time: str = value["value"][10:16]
    if weekday := re.match(r"XXXX-WXX-(\d)", timex):
        return WEEKDAYS[int(weekday[1]) - 1] + time
    if re.search(NAMES_A_WEEKDAY, expression):
        return ""
    if day := re.match(r"XXXX-(\d\d-\d\d)", timex):
        return day[1] + time
    moment, reference = map(datetime.fromisoformat, (value["value"], row["reference_time"]))
    if re.search(DAYS_AHEAD, expression):
        return f"+{(moment.date() - reference.date()).days}d{time}"
    if re.match(r"in .*(minutes|hour)$", expression):
        return f"+{(moment - reference) // timedelta(minutes=1)}m"
    return ""
