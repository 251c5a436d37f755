"""From a checked definition to play."""
