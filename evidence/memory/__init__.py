"""How well Skippy recalls, and how quickly with a large record."""
