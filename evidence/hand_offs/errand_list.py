"""What is asked in the conversation of errands."""

LINES = {
    "todo": "Put ringing the joiner on my list.",
    "event": "He is coming tomorrow at three, so put that in the calendar.",
    "move": "Actually, make it half past four.",
    "reminder": "Remind me tomorrow at nine to clear the kitchen.",
    "card": "And put the kitchen job on the board.",
    "claudeCode": "Find out what the code for his van is.",
    "codex": "Now find out the code for the side gate.",
    "builtIn": "And then the code for the tool box.",
    "failing": "Find out why the last order went wrong.",
    "stopped": "Go through all of the old invoices.",
    "weather": "What is the weather like?",
}
# Each task's worker, and what befalls it.
TASKS = {
    "claudeCode": ("claudeCode", ""),
    "codex": ("codex", ""),
    "builtIn": ("builtIn", ""),
    "failing": ("claudeCode", "non-zero"),
    "stopped": ("codex", "stopped"),
}
