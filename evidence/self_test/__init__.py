"""Negative controls: every grader is given good and broken input, and must tell them apart."""
