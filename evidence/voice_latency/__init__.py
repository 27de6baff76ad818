"""How soon Skippy answers, whether he knows it, and what it costs."""
