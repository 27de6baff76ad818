"""Whether Skippy is quick and patient at once, in a room that is not quiet."""
