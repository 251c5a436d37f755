"""`patamat serve`: the shelf of games, and tables at which each player has a device of their own."""
