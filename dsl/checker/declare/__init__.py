"""Reads what a game declares: seats, options, the board, pieces, cards and variables."""
