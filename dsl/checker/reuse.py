"""Reads a definition once for each set of types, and gives later uses a copy that has their own names."""

from patamat.dsl.checker import lookahead
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Reading
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Atom, Constant, Ref, Value
from patamat.dsl.parse.game_tree import Written


def body_of(written: Written, scope: Scope) -> Value:
    session, words = scope.session, scope.session.vocabulary.words_under(written.origin)
    seen = {name: value for name, value in scope.names.items() if name in words}
    atoms = [value for value in seen.values() if isinstance(value, Atom)]
    if words & {"stuck", *lookahead.WORDS} or len(atoms) < len(seen):  # these see more than the names that are here
        return scope.value(written.body)
    if any(origin.name in words for origin in session.assumptions):  # it leads back to a reading that is under way
        return scope.value(written.body)
    bindings = tuple(dict.fromkeys(value.binding for value in atoms if isinstance(value, Ref)))
    key = (
        written,
        # A reading serves later passes too, while the variables and dice that it speaks of keep their types.
        tuple((name, variable.type) for name, variable in scope.world.variables.items() if name in words),
        *seen,
        *(
            (
                value.type,
                value.row if isinstance(value, Constant) else (bindings.index(value.binding), value.binding.type),
            )
            for value in atoms
        ),
    )
    if reading := session.readings.get(key):
        scope.count_parts(reading.parts, written.body)
        session.doubts += reading.doubts
        return _renamed(reading.value, dict(zip(reading.bindings, bindings, strict=True)))
    before, weighed, value = session.parts, len(session.doubts), scope.value(written.body)
    session.readings[key] = Reading(
        value, bindings, session.parts - before, tuple(dict.fromkeys(session.doubts[weighed:]))
    )
    return value


def _renamed(value: Value, names: dict[Binding, Binding]) -> Value:
    """Its own bindings are made anew too, since one use of a definition may stand inside another."""
    if isinstance(value, Constant):
        return value
    names = names | {binding: Binding(binding.name, binding.type) for binding in value.binds} if value.binds else names
    return value.rebuilt(lambda operand: _renamed(operand, names), names.__getitem__)
