"""Tells what happens in a game, in the words of its file and of the reader's language."""
