"""The typed tree's sentences for the players. They are worked out only for a history, and never affect play."""

from dataclasses import dataclass

from patamat.dsl.model.values import Value
from patamat.dsl.parse.moments import Moment


@dataclass(frozen=True, eq=False)
class Telling:
    """Of those that a part has for one moment, a reader is told the first that holds and hides nothing from them."""

    number: int
    moment: Moment
    condition: Value
    values: tuple[Value, ...]
    #: It has an `if`, even one that always holds in this game.
    is_conditional: bool = False

    @property
    def operands(self) -> tuple[Value, ...]:
        return self.condition, *self.values
