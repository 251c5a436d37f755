"""A checked game: all that the interpreter needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from patamat.dsl.checker.session import Doubt
from patamat.dsl.checker.vocabulary import Vocabulary
from patamat.dsl.diagnostics import Origin
from patamat.dsl.examples.example_checker import CheckedExample, Claim
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.moves import Menu
from patamat.dsl.model.statements import Choose, Part, Routine, Statement, all_statements
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Aspect, Value
from patamat.dsl.model.world import World


class Formula(NamedTuple):
    origin: Origin
    value: Value


@dataclass(frozen=True)
class CheckedGame:
    rules: Rules
    world: World
    vocabulary: Vocabulary
    #: The player for whom the steps and the formulas are said.
    me: Binding
    setup: tuple[Part, ...]
    #: Its body is the turn's steps.
    turn: Part
    routines: tuple[Routine, ...]
    #: The effects of the moves that are only tried, and the routines that those call.
    trials: tuple[Routine, ...]
    #: What is remembered of each turn's beginning.
    aspects: tuple[Aspect, ...]
    #: Those that the game has of `score`, `next-player` and `progress`.
    formulas: dict[str, Formula]
    #: Each is named `highest` or `lowest`.
    ranking: tuple[Formula, ...]
    examples: tuple[CheckedExample, ...]
    claims: tuple[Claim, ...]
    #: The declared names that some sentence uses, and the scripts, moves and rules that some sentence leads to.
    used: frozenset[str]
    reached: frozenset[Origin]
    #: What each reading of the rules' sentences found doubtful in them, or clear.
    doubts: tuple[Doubt, ...]

    def statements(self) -> Iterator[Statement]:
        scripts = [self.setup, (self.turn,), *(routine.body for routine in self.routines)]
        for script in (*scripts, *(example.given for example in self.examples)):
            yield from all_statements(script)

    def menus(self) -> list[Menu]:
        """Those that some script chooses from."""
        return [statement.menu for statement in self.statements() if isinstance(statement, Choose)]
