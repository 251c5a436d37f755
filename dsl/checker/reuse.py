"""Reads a definition once for each set of types, and gives later uses a copy that has their own names."""

from collections.abc import Hashable
from dataclasses import dataclass

from patamat.dsl.checker.scope import Scope
from patamat.dsl.tree import Binding, Value
from patamat.dsl.written import Outline, Written


@dataclass(frozen=True)
class _Reading:
    value: Value
    bindings: tuple[Binding, ...]
    parts: int


def body_of(written: Written, scope: Scope) -> Value:
    session = scope.session
    if written not in session.words_under:
        session.words_under[written] = _words_under(written, scope.world.outline)
    words = session.words_under[written]
    seen = {name: value for name, value in scope.names.items() if name in words}
    atoms = [value for value in seen.values() if value and value.op in ("constant", "ref")]
    if "stuck" in words or len(atoms) < len(seen):  # `stuck` sees names that no sentence here mentions
        return scope.value(written.body)
    bindings = tuple(dict.fromkeys(value.binding for value in atoms if value.binding))
    key: Hashable = (
        written,
        *seen,
        *(
            (value.type, value.row, value.binding and (bindings.index(value.binding), value.binding.type))
            for value in atoms
        ),
    )
    reading = session.readings.get(key)
    if isinstance(reading, _Reading):
        scope.count_parts(reading.parts, written.body)
        return _renamed(reading.value, dict(zip(reading.bindings, bindings, strict=True)))
    before, value = session.parts, scope.value(written.body)
    session.readings[key] = _Reading(value, bindings, session.parts - before)
    return value


def _words_under(written: Written, outline: Outline) -> frozenset[str]:
    """Every word of the definition, and of all that it uses."""
    words, pending = {"me"}, [written.body]
    while pending:
        for word in {part.text for part in pending.pop().walk() if part.form == "word"} - words:
            words.add(word)
            if definition := outline.definitions.get(word):
                pending.append(definition.body)
            if die := outline.dice.get(word):
                pending.append(die.faces)
            if walk := outline.walks.get(word):
                pending += [line.value for line in (*walk.conditions, *walk.until)]
                pending += filter(None, (walk.along, walk.cost))
    return frozenset(words)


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
