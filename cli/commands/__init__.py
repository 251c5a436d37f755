"""One module for each command. Each has a function `command`, whose docstring is its help."""
