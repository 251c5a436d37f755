"""What a game's module and its readers agree on: memory, move numbers and debug information."""
