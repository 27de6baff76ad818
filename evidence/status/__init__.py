"""The status of every part, and the published figures, both from receipts alone."""
