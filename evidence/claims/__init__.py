"""The claim check, on replies that were written apart from its training."""
