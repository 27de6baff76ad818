"""Measures a voice assistant from outside, through a virtual room."""
