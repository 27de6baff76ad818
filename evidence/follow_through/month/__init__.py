"""Thirty simulated days under a model that always wants to speak."""
