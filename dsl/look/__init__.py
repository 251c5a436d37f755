"""The reserved key `look`: how a game is drawn and told."""
