"""The small IR: integers, one flat memory, loops and calls."""
