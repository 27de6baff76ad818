"""The family conversation, spoken, and graded on the store."""
