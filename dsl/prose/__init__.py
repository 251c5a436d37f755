"""The words that a file has for its players: the values in them, and whether house rules leave them true."""
