"""Skippy's front end, driven as a person would: in the app, and in a browser."""
