"""Twelve spoken journeys through the real program."""
