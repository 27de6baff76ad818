"""The gap before an answer: one measurement, which two instruments judge."""
