"""From nodes to the trees of sentences and of a game, with no name resolved yet."""
