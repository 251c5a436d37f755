"""Words and pictures for a game, shared by the terminal, the page and print."""
