"""When a sentence for the players is told."""

from enum import StrEnum

#: The number of the one built-in sentence: the cell that an action was about, where a rule takes its place.
LEG = 0


class Moment(StrEnum):
    BEFORE = "before"
    #: As the part begins, in place of the usual lines about what it does.
    INSTEAD = "instead"
    AFTER = "after"
    #: While a move is awaited.
    ASKING = "asking"
