"""Whole conversations, scored by a model that took no part in them."""
