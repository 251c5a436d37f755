"""Finds what a word means where it stands, and calls it. The author's names come before the built-in ones."""

from functools import partial

from patamat.dsl.checker import definitions, keyed, relations, sides  # noqa: F401  (`sides` adds its words to `NOUNS`)
from patamat.dsl.checker.nouns import NOUNS, Use, faces, last_roll
from patamat.dsl.checker.reuse import body_of
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Given, fitted, missing_brackets, wrong_call
from patamat.dsl.checker.unknown import unknown_name
from patamat.dsl.checker.vocabulary import IMPLIED_NAMES
from patamat.dsl.checker.walks import named_walk
from patamat.dsl.diagnostics import already_reported, fault
from patamat.dsl.model import builders
from patamat.dsl.model.entities import ITEMS, PLACES, Kind
from patamat.dsl.model.symbols import Row, Table, Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Atom, Constant, Node, Value, row_of
from patamat.dsl.model.world import Keyed, PerThing
from patamat.dsl.parse.game_tree import Written, WrittenDie, WrittenWalk
from patamat.dsl.parse.sentence_tree import Sentence, split_at_in

_LITERALS = {"none": builders.NONE, "true": builders.TRUE, "false": builders.FALSE}


def call(name: Sentence, given: Given, scope: Scope) -> Value:
    word, declared = name.text, scope.world.names.get(name.text)
    if word in _LITERALS:
        return belonging(name, _LITERALS[word], given, scope)
    if word in scope.names:
        local = scope.names[word]
        if local is None:
            raise already_reported()
        if not given or relations.is_applicable(local, scope) or not (declared or word in NOUNS):
            return belonging(name, local, given, scope)
    if declared is None:
        if word in NOUNS:
            return _built_in(name, given, scope)
        raise unknown_name(name, scope)
    scope.session.used.add(word)
    if word in NOUNS or word in IMPLIED_NAMES:
        scope.session.note_hiding(name, declared.span)
    match meaning := declared.meaning:
        case Node():
            return belonging(name, meaning, given, scope)
        case PerThing():
            owners = _owners(name, given, tuple(key for (key,) in meaning.table.rows), scope)
            if meaning.table.sort is Sort.TRUTH:
                return _truth_of(owners, given, partial(builders.lookup, meaning.table), scope)
            return builders.lookup(meaning.table, owners)
        case Keyed():
            return keyed.found(name, meaning, given, scope)
        case Variable() if word in scope.world.pairs and meaning.type.sort is Sort.TRUTH:
            return keyed.truth(name, meaning, given, scope)
        case Variable():
            whose = variable_owners(name, meaning, given, scope)
            if whose and meaning.type.sort is Sort.TRUTH:
                return _truth_of(whose, given, partial(builders.read, meaning), scope)
            return builders.read(meaning, whose)
        case WrittenDie():
            if last_roll(meaning, scope).type.sort is Sort.NOTHING and not any(
                part.word in (word, *scope.session.vocabulary.given_names, "me") or part.form == "mine"
                for part in meaning.faces.walk()
            ):
                faces(meaning, scope, name.span)
            return belonging(name, builders.read(last_roll(meaning, scope)), given, scope)
        case WrittenWalk():
            return named_walk(name, meaning, given, scope)
    return _definition(name, meaning, given, scope)


def _truth_of(owners: Value, given: Given, holds: builders.Body, scope: Scope) -> Value:
    """`wild of card` is true or false, and `wild` alone is all of which it is true."""
    return holds(scope.one(given["of"], "value", owners)) if given else builders.filtered(owners, holds)


def belonging(head: Sentence, value: Value, given: Given, scope: Scope) -> Value:
    """A value, or `VALUE of OWNER`."""
    if not given:
        return value
    if set(given) != {"of"}:
        preposition = next(role for role in given if role != "of")
        cure = missing_brackets(given.items(), scope)
        message = f"`{head.span.text}` takes no `{preposition}`. {cure}".strip()
        raise fault("grouping" if cure else "wrong-call", head.span, message)
    owner = given["of"]
    if (kinds := scope.session.kinds(value)) and kinds <= ITEMS and (split := split_at_in(owner)):
        # `pawns of rival on ring`: it is the pawns that are on the ring.
        places = scope.cells_for_ways(scope.value(split[1]))
        if scope.session.kinds(places) <= PLACES:
            return relations.within(owner, relations.applied(head, value, split[0], scope), places, scope)
    return relations.applied(head, value, owner, scope)


def _owners(name: Sentence, given: Given, owners: Row, scope: Scope) -> Value:
    """Whose `name` is meant: everyone's, if the sentence does not say."""
    everyone = builders.things(owners)
    if not given:
        absent = set(scope.world.things.of_kind(Kind.PLAYER)) - set(scope.world.seats)
        return builders.things(owner for owner in owners if owner not in absent)
    if set(given) != {"of"}:
        raise wrong_call(name, given, [f"{name.text} of ..."], scope)
    value = scope.value(given["of"])
    if scope.session.kinds(everyone) == {Kind.CELL}:
        value = scope.cells_for_ways(value)
    if not scope.session.compatible(value.type, everyone.type):
        wanted = "cell" if scope.session.kinds(everyone) == {Kind.CELL} else "player"
        what = scope.session.describe(everyone.type.member())
        cure = scope.cure(given["of"], value, wanted)
        raise scope.mismatch(given["of"], value, f"{what} after `{name.text} of`", cure)
    return builders.like(value, everyone.type)


def variable_owners(name: Sentence, variable: Variable, given: Given, scope: Scope) -> Value | None:
    if pairs := scope.world.pairs.get(variable.name):
        return keyed.found(name, pairs, given, scope)
    if variable.owners is not None:
        return _owners(name, given, variable.owners, scope)
    if given:
        raise fault("wrong-call", name.span, f"The game has one `{name.text}`. For one each, declare it `per: player`.")
    return None


def _definition(name: Sentence, written: Written, given: Given, scope: Scope) -> Value:
    if written.parameters:
        return definitions.called_with(name, written, given, scope)
    inner = scope.entering(written.origin, name.span)
    if written.body.form == "table" and set(given) == {"of"}:
        key = scope.value(given["of"])
        found = table_row(written.body, given["of"], key, inner)
        if found.type.sort is Sort.TRUTH:
            scope.one(given["of"], "value", key)
        return found
    return belonging(name, body_of(written, inner), given, scope)


def table_row(table: Sentence, asked: Sentence, key: Value, scope: Scope) -> Value:
    """What a `key: value` block has for a key."""
    rows = [(scope.value(row.parts[0]), scope.value(row.parts[1])) for row in table.parts]
    type = builders.NONE.type
    taken: dict[int, Sentence] = {}
    for row, (keys, value) in zip(table.parts, rows, strict=True):
        for one in scope.fixed(row.parts[0], "value", keys):
            if (first := taken.setdefault(one, row)) is not row and keys.type.sort is rows[0][0].type.sort:
                message = f"The row `{first.span.text}` has `{scope.world.spell(keys.type.sort, one)}` already."
                raise fault("duplicate-key", row.span, f"{message} A table has one row for each value.")
        if not scope.session.compatible(keys.type, key.type):
            raise scope.mismatch(asked, key, f"{scope.session.describe(keys.type)}, like `{row.span.text}`,")
        if value.type.sort is not type.sort and Sort.NOTHING not in (type.sort, value.type.sort):
            raise scope.mismatch(row.parts[1], value, f"{scope.session.describe(type)}, as in the rows before,")
        type = type.either(value.type)
    if type.sort is not Sort.TRUTH and all(isinstance(value, Constant) for _, value in rows):
        fixed: dict[Row, Row] = {(one,): row_of(value) for keys, value in rows for one in row_of(keys)}
        return builders.lookup(Table(type.sort, fixed), key)

    def chosen(one: Value) -> Value:
        result = builders.NONE
        for keys, value in reversed(rows):
            result = builders.cases(builders.member(one, keys), value, result)
        return result

    return builders.each(key, chosen)


def _built_in(name: Sentence, given: Given, scope: Scope) -> Value:
    words = NOUNS[name.text]
    for word in words:
        if (arguments := fitted(given, word.parameters)) is not None:
            break
    else:
        if given and not words[0].parameters and len(words) == 1:
            return belonging(name, words[0].build(Use(scope, name.span)), given, scope)
        raise wrong_call(name, given, [word.signature for word in words], scope)
    if word.signature == "cells of WAY" and _is_an_edge(arguments["of"], scope):
        word = words[-1]
    if word.name == "count":
        refuse_bare_zone(arguments["of"], scope)
    taken: dict[str, Value | Sentence] = {}
    spread: dict[str, Value] = {}
    for role, parameter in word.parameters.items():
        sentence = arguments[role]
        if parameter.wanted == "name":
            taken[role] = sentence
        elif parameter.whole:
            taken[role] = whole = scope.expect(sentence, parameter.wanted, scope.collection(sentence))
            if word.name in ("count", "sum") and isinstance(whole, Atom) and whole.type.single:
                _refuse_summing_up_a_parameter(name, sentence, scope)
        else:
            spread[role] = scope.expect(sentence, parameter.wanted)

    def build(*singles: Value) -> Value:
        found = taken | dict(zip(spread, singles, strict=True))
        return word.build(Use(scope, name.span), *(found[role] for role in word.parameters))

    return builders.spread(list(spread.values()), build)


def _is_an_edge(sentence: Sentence, scope: Scope) -> bool:
    between = scope.world.board.between.cells
    return bool(between) and not scope.value(sentence).type.things.isdisjoint(between)


def _refuse_summing_up_a_parameter(name: Sentence, taken: Sentence, scope: Scope) -> None:
    if not scope.within:
        return
    origin, outline = scope.within[-1], scope.world.outline
    written = (outline.definitions if origin.kind == "definition" else outline.actions).get(origin.name)
    if not written or written.origin != origin:
        return
    is_parameter = any(it.text == taken.word and role not in written.wholes for role, it in written.parameters.items())
    if is_parameter and Kind.WAY not in scope.session.kinds(scope.value(taken)):
        message = f"`{origin.name}` takes its values one at a time, so `{name.text}` sees just one here."
        cure = f"To take them all at once, write `some {taken.text}` in its heading."
        raise fault("several", taken.span, f"{message} {cure}")


def refuse_bare_zone(sentence: Sentence, scope: Scope) -> None:
    """`no deck` and `count of my hand` would ask about the zone, and not about what lies in it."""
    head = sentence.parts[0] if sentence.form in ("mine", "theirs", "of") else sentence
    declared = scope.world.names.get(head.word or "")
    if (declared.what == "a zone" if declared else head.word == "supply") and head.text not in scope.names:
        text, lying = sentence.span.text, "cards" if scope.world.things.of_kind(Kind.CARD) else "pieces"
        message = f"`{text}` is the zone itself. For what lies there, write `{lying} in {text}`."
        raise fault("wrong-type", sentence.span, message)


def is_said_of_a_player(word: str, kinds: frozenset[Kind], scope: Scope) -> bool:
    """Whether `their WORD` means the owner's, as in `their yard`, or the thing's own, as in `their place`."""
    world, declared = scope.world, scope.world.names.get(word)
    meaning = declared.meaning if declared else None
    if kept := keyed.keyed_named(word, scope):
        return Kind.PLAYER in scope.session.kinds(kept.keys[0])
    if isinstance(meaning, PerThing):
        return Kind.PLAYER in world.things.kinds(frozenset(key for (key,) in meaning.table.rows))
    if isinstance(meaning, Variable):
        return Kind.PLAYER in world.things.kinds(frozenset(meaning.owners or ()))
    if not declared and word not in scope.names:
        taken = [noun.parameters["of"].wanted for noun in NOUNS.get(word, []) if "of" in noun.parameters]
        if taken:
            return "player" in taken
    return bool(kinds & world.owned_kinds)


def whole_roles(name: Sentence, scope: Scope) -> frozenset[str]:
    """The prepositions after which the word takes a whole collection, as `count` and `first` do after `of`."""
    if written := scope.world.outline.definitions.get(name.word or ""):
        return written.wholes
    local = scope.names.get(name.text)
    if name.word is None or name.text in scope.world.names or (local and relations.is_applicable(local, scope)):
        return frozenset()
    return frozenset(role for word in NOUNS.get(name.text, []) for role, it in word.parameters.items() if it.whole)


def takes_brackets(name: Sentence, scope: Scope) -> bool:
    """Whether the word is followed straight by what it takes, as in `afterwards (...)`."""
    is_built_in = name.word in NOUNS and name.text not in scope.world.names and name.text not in scope.names
    return is_built_in and "" in NOUNS[name.text][0].parameters
