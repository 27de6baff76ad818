"""Calendars: Radicale, with a fake of Google in front of it or not."""
