"""Typed turns against the real product, scored by category."""
