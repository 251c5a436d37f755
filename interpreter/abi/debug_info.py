"""The table beside the IR that says what each `note` and `fail` is about."""

from dataclasses import dataclass

from patamat.dsl.diagnostics import Origin, Span
from patamat.dsl.model.moves import Line, Move
from patamat.dsl.model.symbols import Variable
from patamat.interpreter.ir.nodes import Mode

#: Slots of one traced event: its site, the site of the part that caused it, and its values.
EVENT_SLOTS = 8
#: Set in a cause while a secret move or an unseen card is carried out: naming any part of it would give it away.
DISCREET = 1 << 30


@dataclass(frozen=True, eq=False)
class Site:
    """Kinds of note, and their values. A set of seats has the bit `1 << seat` for each.

    | kind | values |
    |---|---|
    | part | none: a step, move, action or card began, or a rule did something |
    | refused | a `forbid` rule took a candidate away; or a `prefer` rule did, and the move's number |
    | tally | how many candidates a rule has taken away, or is reckoned to have; it is counted, and never traced |
    | turn, skipped, again, miss | the player |
    | move, roll | the player, the move's number, who sees it |
    | jump | none |
    | shuffle | the place |
    | picked | the player, and the number of chance's move in a shuffle; nobody sees it |
    | send | the item, from, to, who could tell it before, who can afterwards |
    | show | the item, its place, who is shown it |
    | hide | the item, its place, who saw it |
    | set, shown, append, discard, clear | the variable's owner, the value, who sees it, who knows each of the two |
    | rank | the set of players, and their place |
    | opening, closing | none; and whether the part has done something that all can tell, though no event shows it |
    | value | the gap of a sentence, one member of its value, and that member's sort |
    | told, asked | the sentence's number, who sees it, how many members precede it, whether it stands for the deeds |
    | pass, repeat, round, end | the player |
    | result | the player, their score at the end of a round, who sees it |
    | trying | the search for `move` came to `line`, or past all: each word's index in its shape, or -1 |
    | stuck | none: a pair of these stands round the search that shows why the player on turn is `stuck` |
    | error | none: `code` and `text` say what went wrong |
    """

    kind: str
    span: Span
    origin: Origin | None = None
    variable: Variable | None = None
    move: Move | None = None
    line: Line | None = None
    code: str = ""
    text: str = ""
    #: The error happens in a move that is only tried.
    is_tried: bool = False
    #: The first mode in which it is traced. From `COUNT` on, parts and refusals are counted.
    traced_from: Mode = Mode.TRACE
    #: False where a `tally` counts the same.
    is_counted: bool = True
