"""Prints the game of a seed. Further arguments name features that it must have."""

import sys

from . import generate

print(generate(int(sys.argv[1]), having=sys.argv[2:]))
