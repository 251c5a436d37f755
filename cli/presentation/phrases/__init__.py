"""The phrases of each language."""
