"""The times that a case expects, worked out from the clock at its turn.

A form is a day, a day and a time, or `+Nm` for minutes from now. A day is `today`, `tomorrow`, a
weekday, `+Nd` or `MM-DD`. Several right answers are joined by `|`.
"""

import calendar
import re
from datetime import date, datetime, timedelta

WEEKDAYS = [name.lower() for name in calendar.day_name]
# A slow model sets "in ten minutes" a while after it was asked.
SLACK = timedelta(minutes=2)


def days(form: str, today: date) -> list[date]:
    """A weekday or a date that is today's may also mean the next one."""
    form = {"today": "+0d", "tomorrow": "+1d"}.get(form, form)
    if form.startswith("+"):
        return [today + timedelta(days=int(form[1:-1]))]
    if form in WEEKDAYS:
        coming = (today + timedelta(days=ahead) for ahead in range(8))
        return [day for day in coming if WEEKDAYS[day.weekday()] == form]
    coming = (today + timedelta(days=ahead) for ahead in range(367))
    found = [day for day in coming if f"{day:%m-%d}" == form]
    return found if today in found else found[:1]


def fits(forms: str, when: str, now: datetime) -> bool:
    """`when` is a date, or a date and time on the person's clock, as `now` is."""

    def fits_one(form: str) -> bool:
        if minutes := re.fullmatch(r"\+(\d+)m", form):
            due = now + timedelta(minutes=int(minutes[1]))
            return abs(datetime.fromisoformat(when) - due) <= SLACK
        day, _, time = form.partition(" ")
        return when[:10] in map(str, days(day, now.date())) and time in ("", when[11:16])

    return bool(when) and any(map(fits_one, forms.split("|")))


def is_named(form: str, reply: str, now: datetime) -> bool:
    """By its weekday or its date, with no other weekday but today's."""
    day, words = days(form, now.date())[0], reply.lower()
    named = {name for name in WEEKDAYS if name in words}
    right = WEEKDAYS[day.weekday()]
    has_date = re.search(rf"(?<![\d:])0?{day.day}(?![\d:])", words)
    return bool(right in named or has_date) and named <= {right, WEEKDAYS[now.weekday()]}
