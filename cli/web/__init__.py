"""A game as one HTML file, which runs the game's own WebAssembly module."""
