"""Games in progress: the Python API, the bots, saved games and the referee."""
