"""From a game, its parts and its house rules to one tree of nodes."""
