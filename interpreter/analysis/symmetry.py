"""Finds which copies of a piece or card the rules can tell apart, and on which places they read the order.

Where a collection's order counts, as it does for `first of`, the search follows it back to where it came from: the
order in which the copies were declared, or that in which they lie on a place. In doubt, it counts.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model import statements as s
from patamat.dsl.model import values as v
from patamat.dsl.model.moves import Alias, Menu, PickSoMany, PickSome
from patamat.dsl.model.symbols import Binding, Row, Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value
from patamat.interpreter.analysis.reads import values_of

_IGNORES_ORDER = v.Member | v.Exists | v.Count | v.Sum | v.Highest | v.Lowest | v.IsStuck
_KEEPS_ORDER = v.Filter | v.Each | v.Sorted | v.Different | v.Except | v.Join | v.Conditional


class Symmetry:
    def __init__(self, checked: CheckedGame) -> None:
        world = checked.world
        self._copies = {item: copies for copies in world.copies for item in copies}
        #: The items that each count for themselves, and the places on which the order counts.
        self.told_apart: set[int] = set()
        self.ordered: set[int] = set()
        self.reads_knowledge = False
        self._pending: list[tuple[Value, bool]] = []
        self._seen: set[object] = set()
        #: The collections that each name is given, and the names whose order counts.
        self._given: dict[Binding, list[Value]] = defaultdict(list)
        self._ordered_names: set[Binding] = set()
        #: Collections that are only sent somewhere, and the places where they may go.
        self._sent: list[tuple[Value, frozenset[int]]] = []
        labelled = set[int]()
        for variable in world.variables.values():
            owners = variable.owners or ()
            labelled |= variable.type.things.union(owners)
            self._split_by(owners)
            for row in variable.begins.values() if variable.type.things else ():
                self._split_by(row, variable.holds > 0)
            if any(owner in self._copies for owner in owners):  # a key has no room for chains from item to item
                self.told_apart |= variable.type.things
        for script in (checked.setup, [checked.turn], *(routine.body for routine in checked.routines + checked.trials)):
            self._script(script)
        for part in (part for aspect in checked.aspects for part in aspect.parts):
            self._visit([part], ordered=not (part.type.things and part.type.things <= self._copies.keys()))
        formulas = [formula for name, formula in checked.formulas.items() if name != "progress"]
        self._visit(formula.value for formula in (*formulas, *checked.ranking))
        self._visit(claim.holds for claim in checked.claims)
        # What comes out of a supply that holds only copies is the same whichever went in first.
        families = defaultdict[int, set[Row]](set)
        for item, copies in self._copies.items():
            families[world.supply_of.rows[item,][0]].add(copies)
        plain = {supply for supply, kinds in families.items() if len(kinds) == 1 and labelled.isdisjoint(*kinds)}
        while self._pending:
            self._settle()
            self._visit((sent for sent, places in self._sent if places & self.ordered - plain), ordered=True)
        self.told_apart = {copy for item in self.told_apart for copy in self._copies.get(item, ())}

    def _visit(self, values: Iterable[Value], ordered: bool = False) -> None:
        for value in values:
            if (entry := (value, ordered and not value.type.single)) not in self._seen:
                self._seen.add(entry)
                self._pending.append(entry)

    def _give(self, names: Iterable[Binding], values: Iterable[Value]) -> None:
        for name, value in zip(names, values, strict=True):
            self._given[name].append(value)
            self._visit([value], name in self._ordered_names)

    def _script(self, script: Sequence[s.Statement]) -> None:
        for statement in s.all_statements(script):
            if isinstance(statement, s.Let):
                self._give([statement.binding], [statement.value])
            elif isinstance(statement, s.Call):
                self._give(statement.routine.parameters, statement.arguments)
            elif isinstance(statement, s.ForEach) and (places := _only_sends(statement)) is not None:
                self._visit(statement.operands)
                self._sent.append((statement.collection, places))
            else:
                self._visit(statement.operands, ordered=not isinstance(statement, s.Roll))
            if isinstance(statement, s.Choose):
                self._menu(statement.menu)

    def _menu(self, menu: Menu) -> None:
        self._visit(values_of(menu))
        for line in (
            line for move in menu.moves for line in move.lines if isinstance(line, Alias | PickSome | PickSoMany)
        ):
            self._give([line.binding], [line.value])

    def _settle(self) -> None:
        while self._pending:
            value, ordered = self._pending.pop()
            self.reads_knowledge |= isinstance(value, v.IsKnown)
            if isinstance(value, v.Constant) and value.type.sort is Sort.THING:
                self._split_by(value.row, ordered)
            elif isinstance(value, v.Lookup):
                self._split_by_table(value, ordered)
            elif isinstance(value, v.Ref) and ordered:
                self._ordered_names.add(value.binding)
                self._visit(self._given[value.binding], ordered=True)
            elif isinstance(value, v.IsStuck):
                self._give(value.menu.parameters, value.arguments)
                self._menu(value.menu)
            elif isinstance(value, v.Eventually):
                self._script([value.further])
            if isinstance(value, v.Lying):
                self.ordered |= value.places.type.things if ordered else set()
                self._visit([value.items])
                self._visit([value.places], ordered)
            elif not isinstance(value, _KEEPS_ORDER):
                self._visit(value.operands, ordered=not isinstance(value, _IGNORES_ORDER))
            else:
                self._visit(value.operands, ordered)

    def _split_by(self, row: Row, ordered: bool = False) -> None:
        """A row tells copies apart if it has only some of them, or by their order."""
        members = set(row)
        for copies in {self._copies[item] for item in members if item in self._copies}:
            if ordered or not members.issuperset(copies) or (len(members) < len(row) and len(copies) > 1):
                self.told_apart.update(copies)

    def _split_by_table(self, value: v.Lookup, ordered: bool) -> None:
        table: Table = value.table
        if (table, ordered) in self._seen:
            return
        self._seen.add((table, ordered))
        for row in set(table.rows.values()) if table.sort is Sort.THING else ():
            self._split_by(row, ordered)
        for at in (at for at, key in enumerate(value.keys) if key.type.sort is Sort.THING):
            for key, row in table.rows.items():
                if copies := self._copies.get(key[at]):
                    following = copies[(copies.index(key[at]) + 1) % len(copies)]
                    if table.rows.get((*key[:at], following, *key[at + 1 :])) != row:
                        self.told_apart.add(key[at])


def _only_sends(loop: s.ForEach) -> frozenset[int] | None:
    """The places, if the loop does nothing but send each member to one that the earlier rounds cannot change."""
    places = frozenset[int]()
    for statement in s.all_statements(loop.body):
        if not all(isinstance(part, v.Pure) for value in statement.operands for part in value.descendants()):
            return None
        if isinstance(statement, s.Send) and v.binding_of(statement.items) is loop.member:
            places |= statement.places.type.things
        elif not isinstance(statement, s.ForEach | s.Let | s.If):
            return None
    return places
