"""Choosing a game on the shelf: its house rules, options and numbers, and what they do to it."""
