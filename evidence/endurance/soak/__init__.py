"""Thousands of turns on every door, among kills, a full disk and a failing model."""
