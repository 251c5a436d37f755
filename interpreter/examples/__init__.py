"""Plays a file's `examples`."""
