"""An exit status that several commands give."""

INTERRUPTED = 130  # as shells report Ctrl-C
