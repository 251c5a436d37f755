"""The kernel's part of solving a game: the graph of its positions, and the passes over that graph."""
