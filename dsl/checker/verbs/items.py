"""The verbs that move, show and hide pieces and cards."""

from functools import partial

from patamat.dsl.checker import calls, lookahead, relations
from patamat.dsl.checker.doubts import scripts as doubts
from patamat.dsl.checker.expressions import head_and_keys
from patamat.dsl.checker.verbs.acts import Act, for_each, let, verb_about
from patamat.dsl.checker.verbs.variables import for_owners
from patamat.dsl.diagnostics import fault
from patamat.dsl.model import builders
from patamat.dsl.model import statements as s
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.statements import Script
from patamat.dsl.model.symbols import Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Constant, First, Lookup, Value, row_of
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.wording import listed

verb = partial(verb_about, "Pieces and cards")

verb("send ITEM to PLACE", "Moves it there: under the others in a zone, onto the others on a cell.")(
    lambda act, item, place: (s.Send(act.span, item, place),)
)
verb("stack ITEM on PLACE", "Moves it there as the first: onto the top of a deck.")(
    lambda act, item, place: (s.Stack(act.span, item, place),)
)


@verb("put ITEMS on PLACE", "Takes one of them from the supply, and sends it there. With none left, it is an error.")
def _put(act: Act, items: Value, place: Value) -> Script:
    if len({act.world.things[id].owner for id in row_of(items)}) > 1:
        name = act.world.things[row_of(items)[0]].family
        raise fault("several", act.span, f"Several players have a `{name}`. Say whose: `my {name}`.")
    supplies = builders.things(dict.fromkeys(act.world.supply_of.rows[id,][0] for id in sorted(items.type.things)))
    if isinstance(items, Lookup) and len(items.keys) == 1:
        # `my disc` has a supply of its own, and looking only there is quicker.
        rows = {
            key: tuple({act.world.supply_of.rows[id,][0]: 0 for id in row}) for key, row in items.table.rows.items()
        }
        supplies = builders.lookup(Table(Sort.THING, rows), items.keys[0])
    spare = builders.end_of(First, relations.lying(items, supplies, act.scope))

    kinds = listed(dict.fromkeys(act.world.things[id].family for id in sorted(items.type.things)))
    cause = "there is none left in the supply. Give more `copies`, or test for one first"
    if not items.type.certain:
        cause = "the sentence gives none at all, or none that is left in the supply. Test for one first"
    lack = f"it needs {kinds}, but {cause}"

    def placed(item: Value) -> Script:
        sending = for_each(item, act.span, lambda one: (s.Send(act.span, one, place),))
        return (s.Require(act.span, builders.some(item), lack), *sending)

    return let(spare, act.span, placed)


@verb("replace ITEM with ITEMS", "Sends it to the supply, and puts one of the others in its place.")
def _replace(act: Act, item: Value, others: Value) -> Script:
    def swapped(place: Value) -> Script:
        supply = builders.lookup(act.world.supply_of, item)
        return for_each(supply, act.span, lambda zone: (s.Send(act.span, item, zone),)) + _put(act, others, place)

    return let(relations.place_of(item, act.scope), act.span, swapped)


def _need_cards(act: Act, verb: str) -> None:
    if not act.world.things.of_kind(Kind.CARD):
        message = f"`{verb}` takes only cards, and this game has none. Declare tiles and the like under `cards`."
        raise fault("wrong-type", act.span, message)


def _dealt_to(act: Act, places: Value) -> Value:
    if not places.type.things.isdisjoint(act.world.supplies.values()) and isinstance(places, Constant):
        raise fault("wrong-call", act.span, "Nothing is dealt to the supply. Write `send ... to supply`.")
    return places


verb("deal ITEMS to PLACES", "Sends them one at a time, round and round the places.")(
    lambda act, items, places: (s.Deal(act.span, items, _dealt_to(act, places)),)
)


@verb(
    "deal NUMBER from PLACE to PLACES", "Gives each place so many cards from the top, one at a time, while they last."
)
def _deal_some(act: Act, count: Value, deck: Value, places: Value) -> Script:
    _need_cards(act, "deal ... from")
    top = builders.end_of(First, relations.lying(act.of_kind(Kind.CARD), deck, act.scope))
    places = _dealt_to(act, places)

    def one_round(_: Value) -> Script:
        return for_each(
            places, act.span, lambda place: for_each(top, act.span, lambda card: (s.Send(act.span, card, place),))
        )

    return for_each(builders.numbers(builders.whole_number(1), count, act.span), act.span, one_round)


@verb("shuffle PLACE", "Chance puts the cards there in order, one move for each. Nobody sees how.")
def _shuffle(act: Act, place: Value) -> Script:
    _need_cards(act, "shuffle")
    return lookahead.unless_tried((s.Shuffle(act.span, act.me, place),), act.scope, act.span)


def _secret(act: Act, sentence: Sentence, viewers: Value | None) -> Script:
    """Shows it to the viewers; with no viewers, hides it."""
    head, given = head_and_keys(sentence, act.scope)
    declared = act.world.names.get(head.text) if head.word and head.text not in act.scope.names else None
    variable = act.world.variables.get(head.text) if declared else None
    if variable is None or variable.seen_by is Audience.EVERYONE:
        items = act.scope.expect(sentence, "item")
        doubts.showing(sentence, items, act.scope)
        return for_each(
            items,
            act.span,
            lambda item: (s.ShowItem(act.span, item, viewers) if viewers else s.HideItem(act.span, item),),
        )
    owners = calls.variable_owners(head, variable, given, act.scope)

    def for_one(owner: Value | None) -> Script:
        if viewers:
            return (s.ShowVariable(act.span, variable, owner, viewers),)
        return (s.HideVariable(act.span, variable, owner),)

    return for_owners(act, variable, owners, for_one)


verb("show SECRET", "Everybody sees the card, hidden piece or secret variable, until it moves, changes or is hidden.")(
    lambda act, what: _secret(act, what, builders.things(act.world.seats))
)
verb("show SECRET to PLAYERS", "Shows it to these players only.")(
    lambda act, what, players: _secret(act, what, players)
)


verb("hide SECRET", "Turns it face down, or ends a variable's showing. Those who saw a card still know it.")(
    lambda act, what: _secret(act, what, None)
)
verb("perform CARDS", "Does what the card's `do` says. Of several, the first.")(
    lambda act, cards: for_each(
        builders.end_of(First, cards), act.span, lambda card: act.callees.perform(card, act.scope, act.span)
    )
)
