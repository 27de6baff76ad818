"""Targets that several scenes share. A figure that is missing meets none."""

from finding import Figures


def ratio(figures: Figures, of: str) -> float | None:
    """Skippy's gap over Pipecat's, `of` the median or p90."""
    ours, theirs = figures["skippy"][f"{of}_ms"], figures["pipecat"][f"{of}_ms"]
    return round(ours / theirs, 4) if ours and theirs else None


def beside_pipecat(figures: Figures, of: str, at_most: float) -> dict[str, bool]:
    share = ratio(figures, of)
    met = share is not None and share <= at_most
    return {f"the {of} gap is at most {at_most} of Pipecat's": met}


def word_errors(result: Figures, points: int) -> dict[str, bool]:
    errors, unhurried = result["word_error_rate"], result["unhurried_word_error_rate"]
    met = errors is not None and round(errors - unhurried, 3) <= points / 100
    return {f"word errors are at most {points} points above unhurried": met}
