"""Reads a definition once for each set of types, and gives later uses a copy that has their own names."""

from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Reading
from patamat.dsl.model.builders import is_atom
from patamat.dsl.model.tree import Binding, Value
from patamat.dsl.parse.game_tree import Written


def body_of(written: Written, scope: Scope) -> Value:
    session, words = scope.session, scope.session.vocabulary.words_under(written.origin)
    seen = {name: value for name, value in scope.names.items() if name in words}
    atoms = [value for value in seen.values() if value and is_atom(value)]
    if "stuck" in words or len(atoms) < len(seen):  # `stuck` sees names that no sentence here mentions
        return scope.value(written.body)
    bindings = tuple(dict.fromkeys(value.binding for value in atoms if value.binding))
    key = (
        written,
        # A reading serves later passes too, while the variables and dice that it speaks of keep their types.
        tuple((name, variable.type) for name, variable in scope.world.variables.items() if name in words),
        *seen,
        *(
            (value.type, value.row, value.binding and (bindings.index(value.binding), value.binding.type))
            for value in atoms
        ),
    )
    if reading := session.readings.get(key):
        scope.count_parts(reading.parts, written.body)
        return _renamed(reading.value, dict(zip(reading.bindings, bindings, strict=True)))
    before, value = session.parts, scope.value(written.body)
    session.readings[key] = Reading(value, bindings, session.parts - before)
    return value


def _renamed(value: Value, names: dict[Binding, Binding]) -> Value:
    """Its own bindings are made anew too, since one use of a definition may stand inside another."""
    if not value.args and not value.binding:
        return value
    binds = tuple(Binding(binding.name, binding.type) for binding in value.binds)
    names = names | dict(zip(value.binds, binds, strict=True)) if binds else names
    args = tuple([_renamed(arg, names) for arg in value.args])
    binding = value.binding and names[value.binding]
    return Value(
        value.op,
        value.type,
        args,
        binds,
        value.row,
        binding,
        value.table,
        value.variable,
        value.walk,
        value.menu,
        value.span,
    )
