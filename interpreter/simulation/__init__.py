"""Plays many games, here or on a cluster, and works out what they show."""
