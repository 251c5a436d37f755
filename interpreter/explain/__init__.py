"""Finds out why a move is refused, without giving a secret away."""
