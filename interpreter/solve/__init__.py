"""Walks every position of a small game, to know exactly what a simulation can only estimate."""
