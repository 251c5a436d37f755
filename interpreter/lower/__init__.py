"""Lowers a checked definition to the IR. The language gets its meaning here, once."""
