"""Diagnostics, in each of the forms that people and CI read."""
