"""A game in the terminal, played by people or told as bots play it."""
