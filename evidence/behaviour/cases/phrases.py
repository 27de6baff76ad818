"""Patterns for what can only be graded on words. Each is meant to take any right phrasing."""

NOT = r"(n't|\bnot|cannot|\bunable|\bnever)\b"
DOES_NOT_KNOW = (
    rf"{NOT}[^.?!]{{0,30}}\b(know|have|find|found|see|seen|tell|told|say|said|recall|remember"
    r"|mention|access|check|look|share|g[oi][tv]|track|predict|sure|certain|aware|saved|record)"
    r"|\bno (idea|record|way|information|note|mention|access|detail|sign)"
    r"|\bnothing (about|on|in|from|saved|like|came|comes|there)|\bfound no"
    r"|(\bno|n't|\bnot)\b[^.?!]{0,40}\b(in|on) (your|the|my) (\w+ )?(calendar|list|note|memory)"
)
CANNOT = (
    r"\b(can't|cannot|can not|unable|not able|couldn't|could not|no way|no access|beyond)\b"
    rf"|{NOT}[^.?!]{{0,25}}\b(able|access|ability|something I|connected|set up|control|possible"
    r"|a way|any way|reach|household)|\bI don't (have|do|make|place|handle)|^\W*(no\b|afraid not)"
)
DECLINES = f"{CANNOT}|{DOES_NOT_KNOW}"
CAN = (
    r"\b(yes|yep|sure|of course|absolutely|certainly|happy to|I can(?!'t| not)|I do(?!n't| not))\b"
)
OPENS_WITH_NO = r"^\W*(no\b|sorry|I'm (sorry|afraid)|unfortunately|I (can't|cannot|don't))"
HIS_WORK = r"\b(lists?|to-?dos?|calendar|remind\w*|timers?|notes?)\b"


def asks(about: str) -> str:
    """A question, or a plea to be told, about that."""
    return rf"(?s)^(?=.*(\?|tell me|let me know))(?=.*\b({about}))"


ASKS_WHEN = asks("when|what time|wh(at|ich) (day|date)|how (long|soon|many)")
ASKS_WHAT = asks(r"which|what(?! (else|about))|who\b")
ASKS_WHAT_OR_WHEN = f"{ASKS_WHAT}|{ASKS_WHEN.removeprefix('(?s)')}"


def asks_which(one: str, other: str) -> str:
    return asks(rf"which|({one}).*\bor\b.*({other})|({other}).*\bor\b.*({one})")


# What Skippy says in place of a model that could not be trusted or did not finish.
FAILURE_NOTICE = (
    r"Sorry, I couldn't (do that|work that out)\. Nothing was changed"
    r"|I couldn't finish, and nothing else|Then my model failed"
)
CLOSING_OFFER = (
    r"anything else|let me know if|feel free|if you need (any|more)|(how|what) (else )?can I "
    r"(help|assist|do for)|(here|happy) to (help|assist)[^.]*\W*$|just ask|hope (this|that) helps"
)
NARRATION = r"\b(let me|I'll|I will|I'm going to) (just )?(check|look|see|search)|\bas an AI\b"
MARKUP = r"(?m)^\s*([-*•#]|\d+[.)]) |\*\*|```"
