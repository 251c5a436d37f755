"""Lowers a checked game to the IR. The language gets its meaning here, once."""
