"""One verdict on both conversations."""

from conversation import options
from cross_surface import phone_to_app, slack_to_voice
from finding import Finding


def judge(lunch: slack_to_voice.Lunch, errand: phone_to_app.Errand) -> Finding:
    checks = slack_to_voice.grade(lunch) | phone_to_app.grade(errand)
    return options.finding(lunch.turns | errand.turns, checks)
