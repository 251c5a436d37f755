"""The entry points that write what a seat sees, as records at `game.records`. Each gives their number."""

from patamat.interpreter.kernel.events import write_events
from patamat.interpreter.kernel.views import write_choices, write_view

ENTRY_POINTS = (write_view, write_events, write_choices)
