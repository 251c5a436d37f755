"""Finds what a word means where it stands, and calls it. The author's names come before the built-in ones."""

from collections.abc import Collection
from functools import partial

from patamat.dsl import values
from patamat.dsl.checker import relations
from patamat.dsl.checker.nouns import NOUNS, Use, faces, last_roll
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Given, fitted, missing_brackets, written_as, wrong_call
from patamat.dsl.checker.walks import named_walk
from patamat.dsl.diagnostics import RulesError, already_reported, fault, unknown
from patamat.dsl.syntax import KEYWORDS, Sentence, split_at_in
from patamat.dsl.things import ITEMS, PLACES, Kind
from patamat.dsl.tree import Row, Table, Value, Variable
from patamat.dsl.types import Sort
from patamat.dsl.world import PerThing
from patamat.dsl.written import Written, WrittenDie, WrittenWalk

_LITERALS = {"none": values.NONE, "true": values.TRUE, "false": values.FALSE}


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
    match meaning := declared.meaning:
        case Value():
            return belonging(name, meaning, given, scope)
        case PerThing():
            owners = _owners(name, given, tuple(key for (key,) in meaning.table.rows), scope)
            if meaning.table.sort is Sort.TRUTH:
                return _truth_of(owners, given, partial(values.lookup, meaning.table), scope)
            return values.lookup(meaning.table, owners)
        case Variable():
            whose = variable_owners(name, meaning, given, scope)
            if whose and meaning.type.sort is Sort.TRUTH:
                return _truth_of(whose, given, partial(values.read, meaning), scope)
            return values.read(meaning, whose)
        case WrittenDie():
            if last_roll(meaning, scope).type.sort is Sort.NOTHING and not any(
                part.word in (word, *scope.session.given_names, "me") or part.form == "mine"
                for part in meaning.faces.walk()
            ):
                faces(meaning, scope, name.span)
            return belonging(name, values.read(last_roll(meaning, scope)), given, scope)
        case WrittenWalk():
            return named_walk(name, meaning, given, scope)
    return _definition(name, meaning, given, scope)


def _truth_of(owners: Value, given: Given, holds: values.Body, scope: Scope) -> Value:
    """`wild of card` is true or false, and `wild` alone is all of which it is true."""
    return holds(scope.one(given["of"], "value", owners)) if given else values.filtered(owners, holds)


def unknown_name(name: Sentence, scope: Scope, labels: Collection[str] = ()) -> RulesError:
    word, session = name.text, scope.session
    if word in session.unknown_words:
        return already_reported()
    session.unknown_words.add(word)
    if word == "it":
        message = "`it` and `their` have a meaning only after `where` or `sorted by`, in the same sentence."
        if scope.within and (last := scope.within[-1]).kind == "definition":
            message += f" Let the definition take a value: `{last.name} of thing`."
        return fault("name-not-here", name.span, message)
    if word == "me":
        return fault("name-not-here", name.span, "There is no `me` here: this is not said for any one player.")
    if word == "usual":
        return fault("name-not-here", name.span, "`usual` stands for what was replaced, so only under `replace`.")
    names = labels or [*(local for local in scope.names if "#" not in local), *scope.world.names, *NOUNS, *KEYWORDS]
    menus = [name for name, menu in scope.world.outline.menus.items() if word in (m.origin.name for m in menu.moves)]
    if menus and word not in session.given_names and not labels:
        message = (
            f"`{word}` is a move. It can stand alone after `forbid` or `prefer`, in a rule that covers `{menus[0]}`."
        )
        return fault("name-not-here", name.span, message)
    if word in scope.world.outline.actions and word not in session.given_names:
        return fault("wrong-type", name.span, f"`{word}` is an action: it does something, and gives no value.")
    if word in session.given_names:
        uses = [origin for origin in scope.within if origin.kind in ("move", "step", "action", "card", "formula")]
        where = f"the {uses[-1].kind} `{uses[-1].name}` ({uses[-1].span})" if uses else "this place"
        message = f"`{word}` is needed here, but {where} has no such name."
        if any(origin.kind == "rule" for origin in scope.within) and uses and uses[-1].kind == "move":
            message += " Say which moves the rule is for: after `covers`, `before` or `after`."
        return unknown("name-not-here", name.span, word, message, (local for local in scope.names if "#" not in local))
    if "-" in word and all(part in names or part.isdigit() for part in word.split("-")):
        spaced = word.replace("-", " - ")
        return fault("unknown-name", name.span, f"I do not know `{word}`. To subtract, write `{spaced}`.", spaced)
    otherwise = "Declare it under `define`, or list it under `words`."
    return unknown("unknown-name", name.span, word, f"I do not know `{word}`.", names, otherwise)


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
    everyone = values.things(owners)
    if not given:
        absent = set(scope.world.things.of_kind(Kind.PLAYER)) - set(scope.world.seats)
        return values.things(owner for owner in owners if owner not in absent)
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
    return values.like(value, everyone.type)


def variable_owners(name: Sentence, variable: Variable, given: Given, scope: Scope) -> Value | None:
    if variable.owners is not None:
        return _owners(name, given, variable.owners, scope)
    if given:
        raise fault("wrong-call", name.span, f"The game has one `{name.text}`. For one each, declare it `per: player`.")
    return None


def _definition(name: Sentence, written: Written, given: Given, scope: Scope) -> Value:
    inner = scope.entering(written.origin, name.span)
    if not written.parameters:
        if written.body.form == "table" and set(given) == {"of"}:
            key = scope.value(given["of"])
            found = table_row(written.body, given["of"], key, inner)
            if found.type.sort is Sort.TRUTH:
                scope.one(given["of"], "value", key)
            return found
        return belonging(name, inner.value(written.body), given, scope)
    arguments = fitted(given, written.parameters)
    if arguments is None:
        raise wrong_call(name, given, [written_as(name.text, written.parameters)], scope)
    sources = [scope.value(arguments[role]) for role in written.parameters]

    def body(*singles: Value) -> Value:
        bound = inner
        for parameter, single in zip(written.parameters.values(), singles, strict=True):
            bound = bound.bind(parameter, single)
        return bound.value(written.body)

    result = values.spread(sources, body)
    if result.type.sort is Sort.TRUTH:
        for role, source in zip(written.parameters, sources, strict=True):
            scope.one(arguments[role], "value", source)
    return result


def table_row(table: Sentence, asked: Sentence, key: Value, scope: Scope) -> Value:
    """What a `key: value` block has for a key."""
    rows = [(scope.value(row.parts[0]), scope.value(row.parts[1])) for row in table.parts]
    type = values.NONE.type
    for row, (keys, value) in zip(table.parts, rows, strict=True):
        scope.fixed(row.parts[0], "value", keys)
        if not scope.session.compatible(keys.type, key.type):
            raise scope.mismatch(asked, key, f"{scope.session.describe(keys.type)}, like `{row.span.text}`,")
        if value.type.sort is not type.sort and Sort.NOTHING not in (type.sort, value.type.sort):
            raise scope.mismatch(row.parts[1], value, f"{scope.session.describe(type)}, as in the rows before,")
        type = type.either(value.type)
    if type.sort is not Sort.TRUTH and all(value.op == "constant" for _, value in rows):
        fixed: dict[Row, Row] = {(one,): value.row for keys, value in reversed(rows) for one in keys.row}
        return values.lookup(Table(type.sort, fixed), key)

    def chosen(one: Value) -> Value:
        result = values.NONE
        for keys, value in reversed(rows):
            result = values.cases(values.member(one, keys), value, result)
        return result

    return values.each(key, chosen)


def _built_in(name: Sentence, given: Given, scope: Scope) -> Value:
    words = NOUNS[name.text]
    for word in words:
        if (arguments := fitted(given, word.parameters)) is not None:
            break
    else:
        if given and not words[0].parameters and len(words) == 1:
            return belonging(name, words[0].build(Use(scope, name.span)), given, scope)
        raise wrong_call(name, given, [word.signature for word in words], scope)
    taken: dict[str, Value | Sentence] = {}
    spread: dict[str, Value] = {}
    for role, parameter in word.parameters.items():
        sentence = arguments[role]
        if parameter.wanted == "name":
            taken[role] = sentence
        elif parameter.whole:
            taken[role] = scope.expect(sentence, parameter.wanted, scope.collection(sentence))
        else:
            spread[role] = scope.expect(sentence, parameter.wanted)

    def build(*singles: Value) -> Value:
        found = taken | dict(zip(spread, singles, strict=True))
        return word.build(Use(scope, name.span), *(found[role] for role in word.parameters))

    return values.spread(list(spread.values()), build)


def takes_a_whole(name: Sentence, scope: Scope) -> bool:
    """Whether the word sums a collection up, as `count` and `first` do."""
    if name.word is None or name.text in scope.world.names:
        return False
    if (local := scope.names.get(name.text)) and relations.is_applicable(local, scope):
        return False
    return any(parameter.whole for word in NOUNS.get(name.text, []) for parameter in word.parameters.values())
