"""One printable page of a game, as it is played with its house rules."""
