"""Finds what a sentence for the players would give away."""

from collections.abc import Sequence

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model import values as v
from patamat.dsl.model.moves import Menu
from patamat.dsl.model.statements import Call, Choose, ForEach, If, Let, Part, Statement, While
from patamat.dsl.model.symbols import Binding
from patamat.interpreter.lower.secret_reads import Knowledge, SecretRead, SecretReads, Use


class ToldSecrets:
    """A name keeps no record of who saw what it came from, so nobody is told one that may hold a secret."""

    def __init__(self, checked: CheckedGame, reads: SecretReads) -> None:
        self._reads, statements = reads, list(checked.statements())
        choices = [statement for statement in statements if isinstance(statement, Choose)]
        moves = [move for choice in choices for move in choice.menu.moves if not move.spelling.secret]
        aloud = [*(choice.player for choice in choices), *(field for move in moves for field in move.spelling.fields)]
        #: The names whose values a move says aloud, or whose player all see make it.
        self._spelt = {value.binding for value in aloud if isinstance(value, v.Ref)}
        self._secret: set[Binding] = set()
        #: The statements that run, or do not, because of a secret in their own script.
        self._guarded: set[Statement] = set()
        known = -1
        while known < (known := len(self._secret) + len(self._guarded)):
            for statement in statements:
                self._follow(statement)

    def of_value(self, value: v.Value, use: Use = Use.TOLD_APART) -> Sequence[SecretRead]:
        if not self._secret.isdisjoint(value.free):
            return [Knowledge()]
        if value.free <= self._spelt and all(isinstance(part, v.Atom | v.Lookup) for part in value.descendants()):
            return []
        return self._reads.of_value(value, use)

    def is_guarded(self, statement: Statement) -> bool:
        return statement in self._guarded

    def _follow(self, statement: Statement) -> None:
        match statement:
            case If() | While() if self.of_value(statement.test):
                self._guarded.update(statement.descendants())
            case Part() if self.of_value(statement.condition):
                self._guarded.update(statement.descendants())
            case Let():
                self._name(statement.binding, statement.value)
            case ForEach():
                self._name(statement.member, statement.collection)
                if statement.member in self._secret:
                    self._guarded.update(statement.descendants())
            case Call():
                for parameter, argument in zip(statement.routine.parameters, statement.arguments, strict=True):
                    self._name(parameter, argument)
                    if statement in self._guarded and not isinstance(argument, v.Ref):
                        self._secret |= {parameter} - self._spelt
            case Choose():
                self._name_picks(statement.menu)

    def _name_picks(self, menu: Menu) -> None:
        for line in (line for move in menu.moves for line in move.namings):
            self._name(line.binding, line.value)

    def _name(self, binding: Binding, value: v.Value) -> None:
        """A card that is only held is no secret yet: whoever knows it may be told of it."""
        if binding not in self._spelt and self.of_value(value, Use.COUNTED):
            self._secret.add(binding)
