"""The built-in verbs. Adding one here adds it to the checker, the docs and the editor."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from patamat.dsl import limits, values
from patamat.dsl.checker import calls, relations
from patamat.dsl.checker.expressions import head_and_owner
from patamat.dsl.checker.nouns import Use, die_named, last_roll
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Word
from patamat.dsl.diagnostics import RulesError, Span, already_reported, fault, listed, unknown
from patamat.dsl.syntax import Sentence
from patamat.dsl.things import ITEMS, Audience, Kind
from patamat.dsl.tree import Binding, Statement, Table, Value, Variable
from patamat.dsl.types import Sort, number
from patamat.dsl.written import WrittenDie

Script = tuple[Statement, ...]
VERBS: dict[str, list[Word[Script]]] = {}


class Callees(Protocol):
    """What a verb can hand on to."""

    def choose(self, menu: Sentence, scope: Scope) -> Script: ...
    def perform(self, card: Value, scope: Scope, span: Span) -> Script: ...
    def roll(self, die: WrittenDie, scope: Scope, span: Span) -> Script: ...


@dataclass(frozen=True)
class Act(Use):
    """Where a built-in verb is used."""

    callees: Callees

    def do(self, op: str, *args: Value, **details: Any) -> Script:
        return (Statement(op, self.span, args, **details),)

    def of_kind(self, kind: Kind) -> Value:
        return values.things(self.world.things.of_kind(kind))


def for_each(source: Value, span: Span, body: Callable[[Value], Script], name: str = "it") -> Script:
    if source.op == "constant" and len(source.row) == 1:
        return body(source)
    binding = Binding(name, source.type.member())
    return (Statement("each", span, (source,), body(values.ref(binding)), binding=binding),)


def let(value: Value, span: Span, body: Callable[[Value], Script], name: str = "it") -> Script:
    if value.op == "constant":
        return body(value)
    binding = Binding(name, value.type)
    return (Statement("let", span, (value,), body(values.ref(binding)), binding=binding),)


def is_the_supply(place: Value, scope: Scope) -> bool:
    """To the author the supply is one zone, but each kind of item has its own part of it."""
    return place.op == "constant" and bool(place.row) and place.row == tuple(scope.world.supplies.values())


def verb(signature: str, meaning: str) -> Callable[[Callable[..., Script]], Callable[..., Script]]:
    def register(build: Callable[..., Script]) -> Callable[..., Script]:
        VERBS.setdefault(signature.split()[0], []).append(Word(signature, meaning, build))
        return build

    return register


# Pieces and cards

verb("send ITEM to PLACE", "Moves it there: under the others in a zone, onto the others on a cell.")(
    lambda act, item, place: act.do("send", item, place)
)
verb("stack ITEM on PLACE", "Moves it there as the first: onto the top of a deck.")(
    lambda act, item, place: act.do("stack", item, place)
)


@verb("put ITEMS on PLACE", "Takes one of them from the supply, and sends it there. With none left, it is an error.")
def _put(act: Act, items: Value, place: Value) -> Script:
    if len({act.world.things[id].owner for id in items.row}) > 1:
        name = act.world.things[items.row[0]].family
        raise fault("several", act.span, f"Several players have a `{name}`. Say whose: `my {name}`.")
    supplies = values.things(dict.fromkeys(act.world.supply_of.rows[id,][0] for id in sorted(items.type.things)))
    if items.op == "lookup" and items.table and len(items.args) == 1:
        # `my disc` has a supply of its own, and looking only there is quicker.
        rows = {
            key: tuple({act.world.supply_of.rows[id,][0]: 0 for id in row}) for key, row in items.table.rows.items()
        }
        supplies = values.lookup(Table(Sort.THING, rows), items.args[0])
    spare = values.end_of("first", relations.lying(items, supplies, act.scope))

    kinds = listed(dict.fromkeys(act.world.things[id].family for id in sorted(items.type.things)))
    lack = f"it needs {kinds}, but there is none left in the supply. Give more `copies`, or test for one first"

    def placed(item: Value) -> Script:
        need = act.do("need", values.some(item), text=lack)
        return need + for_each(item, act.span, lambda one: act.do("send", one, place))

    return let(spare, act.span, placed)


@verb("replace ITEM with ITEMS", "Sends it to the supply, and puts one of the others in its place.")
def _replace(act: Act, item: Value, others: Value) -> Script:
    def swapped(place: Value) -> Script:
        supply = values.lookup(act.world.supply_of, item)
        return for_each(supply, act.span, lambda zone: act.do("send", item, zone)) + _put(act, others, place)

    return let(relations.place_of(item, act.scope), act.span, swapped)


def _dealt_to(act: Act, places: Value) -> Value:
    if not places.type.things.isdisjoint(act.world.supplies.values()) and places.op == "constant":
        raise fault("wrong-call", act.span, "Nothing is dealt to the supply. Write `send ... to supply`.")
    return places


verb("deal ITEMS to PLACES", "Sends them one at a time, round and round the places.")(
    lambda act, items, places: act.do("deal", items, _dealt_to(act, places))
)


@verb(
    "deal NUMBER from PLACE to PLACES", "Gives each place so many cards from the top, one at a time, while they last."
)
def _deal_some(act: Act, count: Value, deck: Value, places: Value) -> Script:
    top = values.end_of("first", relations.lying(act.of_kind(Kind.CARD), deck, act.scope))
    places = _dealt_to(act, places)

    def one_round(_: Value) -> Script:
        return for_each(
            places, act.span, lambda place: for_each(top, act.span, lambda card: act.do("send", card, place))
        )

    return for_each(values.numbers(values.whole_number(1), count, act.span), act.span, one_round)


@verb("shuffle PLACE", "Chance puts the cards there in order, one move for each. Nobody sees how.")
def _shuffle(act: Act, place: Value) -> Script:
    return act.do("shuffle", act.me, place)


def _secret(act: Act, op: str, sentence: Sentence, *viewers: Value) -> Script:
    head, given = head_and_owner(sentence)
    declared = act.world.names.get(head.text) if head.word and head.text not in act.scope.names else None
    variable = act.world.variables.get(head.text) if declared else None
    if variable is None or variable.seen_by is Audience.EVERYONE:
        items = act.scope.expect(sentence, "item")
        return for_each(items, act.span, lambda item: act.do(op, item, *viewers))
    owners = calls.variable_owners(head, variable, given, act.scope)
    return _for_owners(
        act, variable, owners, lambda *owner: act.do(op, *(owner or [values.NONE]), *viewers, variable=variable)
    )


verb("show SECRET", "Everybody sees the card, hidden piece or secret variable, until it moves, changes or is hidden.")(
    lambda act, what: _secret(act, "show", what, values.things(act.world.seats))
)
verb("show SECRET to PLAYERS", "Shows it to these players only.")(
    lambda act, what, players: _secret(act, "show", what, players)
)


@verb("hide ITEM", "Turns it face down. Those who saw it still know it.")
def _hide(act: Act, item: Value) -> Script:
    return act.do("hide", item)


verb("perform CARDS", "Does what the card's `do` says. Of several, the first.")(
    lambda act, cards: for_each(
        values.end_of("first", cards), act.span, lambda card: act.callees.perform(card, act.scope, act.span)
    )
)

# Variables


def variable_named(sentence: Sentence, scope: Scope) -> tuple[Variable, Value | None]:
    head, given = head_and_owner(sentence)
    if die := scope.world.outline.dice.get(head.word or ""):
        last_roll(die, scope)
    variables = {name: variable for name, variable in scope.world.variables.items() if name in scope.world.names}
    if head.word is None or head.text not in variables:
        text = head.span.text
        if text in scope.session.unknown_words:
            raise already_reported()
        if text not in scope.world.names and text not in scope.names:
            scope.session.unknown_words.add(text)
        if declared := scope.world.names.get(text):
            raise fault("wrong-type", head.span, f"`{text}` is {declared.what}, and only a variable can be changed.")
        message = f"`{text}` is not a variable, so it cannot be changed."
        raise unknown("unknown-name", head.span, text, message, variables, "Declare it under `variables`.")
    scope.session.used.add(head.text)
    if (owners := variables[head.text].owners) is not None and not given:
        raise _whose(head, scope.world.things.kinds(frozenset(owners)))
    return variables[head.text], calls.variable_owners(head, variables[head.text], given, scope)


def _whose(name: Sentence, kinds: frozenset[Kind]) -> RulesError:
    cure = f"`{name.text} of ...`"
    if kinds == {Kind.PLAYER}:
        cure = f"`my {name.text}`, or for everybody's `{name.text} of players`"
    return fault("several", name.span, f"The game has several of `{name.text}`. Say whose: {cure}.")


def _for_owners(act: Act, variable: Variable, owners: Value | None, body: Callable[..., Script]) -> Script:
    return body() if owners is None else for_each(values.among(owners, variable.owners or ()), act.span, body)


def change(act: Act, op: str, variable: Variable, value: Value, *owner: Value) -> Script:
    """Sets, appends or discards, and says who may see the variable afterwards."""
    viewer = values.NONE
    if variable.seen_by is Audience.OWNER:
        kinds = act.scope.session.kinds(owner[0]) if owner else frozenset()
        viewer = owner[0] if kinds == {Kind.PLAYER} else act.me
        if kinds and kinds <= ITEMS:
            viewer = values.lookup(act.world.owner_of, owner[0])
    if variable.holds and value.type.sort is Sort.TRUTH:
        raise fault("wrong-type", act.span, f"`{variable.name}` is a list, and conditions make no list.")
    if op != "discard":
        act.scope.session.grow(variable, value.type, act.span)
    return act.do(op, values.like(value, variable.type), viewer, *owner, variable=variable)


@verb("set VARIABLE to VALUES", "Gives it this value.")
def _set(act: Act, target: Sentence, value: Value) -> Script:
    variable, owners = variable_named(target, act.scope)
    if not variable.holds and not value.type.single:
        message = f"`{variable.name}` holds one value, but here it may get several."
        raise fault("several", act.span, f"{message} Take the `first of` them, or declare how many it `holds`.")
    return let(
        value,
        act.span,
        lambda new: _for_owners(act, variable, owners, lambda *owner: change(act, "set", variable, new, *owner)),
    )


def _count_on(act: Act, op: str, amount: Value, variable: Variable, owners: Value | None) -> Script:
    if amount.type.sort not in (Sort.NUMBER, Sort.NOTHING) or variable.holds:
        cure = "To keep a list in it, declare how many it `holds`." if op == "add" else "For a list, write `remove`."
        raise fault("wrong-type", act.span, f"I can {op} only numbers here. {cure}")

    begins = variable.begins or variable.owners == () or not variable.declared
    if not begins and variable.name not in act.scope.session.vocabulary.ever_set:
        message = f"`{variable.name}` has no number to begin with. Give it `begins: 0` under `variables`."
        raise fault("missing-key", act.span, message)

    def counted(*owner: Value) -> Script:
        # Repeating this has no bound, so the type says so at once.
        rises, falls = (amount.type.high > 0, amount.type.low < 0)[:: 1 if op == "add" else -1]
        old = variable.type
        reach = number(-limits.NUMBER if falls else old.low, limits.NUMBER if rises else old.high)
        act.scope.session.grow(variable, reach, act.span)
        return change(
            act, "set", variable, values.arithmetic(op, values.read(variable, *owner), amount, act.span), *owner
        )

    return _for_owners(act, variable, owners, counted)


@verb("add VALUE to VARIABLE", "Adds a number to a number, or a value to the end of a list.")
def _add(act: Act, value: Value, target: Sentence) -> Script:
    variable, owners = variable_named(target, act.scope)
    if not variable.holds:
        return _count_on(act, "add", value, variable, owners)
    return _for_owners(act, variable, owners, lambda *owner: change(act, "append", variable, value, *owner))


verb("subtract NUMBER from VARIABLE", "Makes a number so much smaller.")(
    lambda act, amount, target: _count_on(act, "subtract", amount, *variable_named(target, act.scope))
)


@verb("remove VALUE from VARIABLE", "Takes it out of a list, once.")
def _remove(act: Act, value: Value, target: Sentence) -> Script:
    variable, owners = variable_named(target, act.scope)
    if not variable.holds:
        raise fault("wrong-type", act.span, f"`{variable.name}` is no list. For a number, write `subtract`.")
    if not act.scope.session.compatible(variable.type, value.type):
        describe = act.scope.session.describe
        raise fault(
            "wrong-type", act.span, f"`{variable.name}` holds {describe(variable.type)}, not {describe(value.type)}."
        )
    return _for_owners(act, variable, owners, lambda *owner: change(act, "discard", variable, value, *owner))


# Chance and choice

verb("roll DIE", "Chance picks a face. The die's name stands for it until the next roll.")(
    lambda act, name: act.callees.roll(die_named(name, act.scope), act.scope, act.span)
)
verb("choose from MENU", "I make one of the menu's legal moves, if it has any.")(
    lambda act, name: act.callees.choose(name, act.scope)
)

# The turn and the end


@verb("repeat from STEP", "Jumps to a step of this turn. A step of `setup` ends the turn, and begins a new round.")
def _repeat(act: Act, name: Sentence) -> Script:
    steps = [*act.world.outline.turn, *act.world.outline.setup]
    text = name.span.text
    if name.word is None or text not in steps:
        raise unknown("unknown-name", name.span, text, f"`{text}` is not a step of `turn` or `setup`.", steps)
    return act.do("repeat", text=text)


verb("end turn", "Jumps to the end of the turn.")(lambda act: act.do("end_turn"))
verb("end game", "Ends the game at once. `ranking` places those who have no place.")(lambda act: act.do("end_game"))
verb("pass to PLAYER", "Jumps to the end of the turn, or of the set-up; the next turn is that player's.")(
    lambda act, player: for_each(values.among(player, act.world.seats), act.span, lambda seat: act.do("pass", seat))
)
verb("play again", "When a turn of mine next ends, I take another at once. Two do not add up.")(
    lambda act: act.do("again", act.me)
)
verb("miss a turn", "The next time that the turn would pass to me, it passes over me. Two do not add up.")(
    lambda act: act.do("miss", act.me)
)
verb("win", "My team and I take the best place left, and the game ends.")(
    lambda act: act.do("rank_next", act.me) + act.do("end_game")
)
verb("rank PLAYERS next", "They and their teams share the best place left. The game ends when one side is left.")(
    lambda act, players: act.do("rank_next", values.among(players, act.world.seats))
)
verb("rank PLAYERS last", "They and their teams share the worst place left. The game ends when one side is left.")(
    lambda act, players: act.do("rank_last", values.among(players, act.world.seats))
)
