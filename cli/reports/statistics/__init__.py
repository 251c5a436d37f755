"""Simulations and comparisons as text, JSON, CSV and HTML."""
