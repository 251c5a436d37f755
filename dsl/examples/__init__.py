"""The reserved key `examples`: positions, and what must hold in them."""
