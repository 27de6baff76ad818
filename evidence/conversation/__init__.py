"""The family conversation, spoken or written on a door, and graded on the store."""
