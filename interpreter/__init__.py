"""From a checked game to play."""
