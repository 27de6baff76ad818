"""Targets that several scenes share. A figure that is missing meets none."""

from finding import Figures


def at_most(figure: float | None, limit: float) -> bool:
    return figure is not None and figure <= limit


def under(figure: float | None, limit: float) -> bool:
    return figure is not None and figure < limit


def all_of(result: Figures, some: str, every: str) -> bool:
    """Whether one count is the whole of another, as `answered` of `turns`. None of none is not."""
    return bool(result.get(every)) and result.get(some) == result[every]


def ratio(figures: Figures, of: str) -> float | None:
    """Skippy's gap over Pipecat's, `of` the median or p90."""
    ours, theirs = (figures.get(who, {}).get(f"{of}_ms") for who in ("skippy", "pipecat"))
    return round(ours / theirs, 4) if ours and theirs else None


def beside_pipecat(figures: Figures, of: str, at_most: float) -> dict[str, bool]:
    share = ratio(figures, of)
    met = share is not None and share <= at_most
    return {f"the {of} gap is at most {at_most} of Pipecat's": met}


def word_errors(result: Figures, points: int) -> dict[str, bool]:
    errors, unhurried = result.get("word_error_rate"), result.get("unhurried_word_error_rate")
    met = (
        errors is not None
        and unhurried is not None
        and round(errors - unhurried, 3) <= points / 100
    )
    return {f"word errors are at most {points} points above unhurried": met}
