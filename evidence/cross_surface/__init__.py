"""A plan that is begun on one surface, and finished on another."""
