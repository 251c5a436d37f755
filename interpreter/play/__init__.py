"""Games in progress: the Python API, the bots and saved games."""
