"""Where cards can come to lie, and which of them can be mistaken for each other."""

from networkx.utils import UnionFind

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.statements import Deal, Send, Shuffle, Stack


def cards_by_place(checked: CheckedGame) -> dict[int, set[int]]:
    """The cards that can ever lie on each place."""
    world = checked.world
    cards, found = frozenset(world.things.of_kind(Kind.CARD)), dict[int, set[int]]()
    for card in cards:
        found.setdefault(world.begins[card], set()).add(card)
    sends = {
        (s.items.type.things, s.places.type.things) for s in checked.statements() if isinstance(s, Send | Stack | Deal)
    }
    for items, places in sends:
        for place in places if items & cards else ():
            found.setdefault(place, set()).update(items & cards)
    return found


def backs(checked: CheckedGame) -> dict[int, int]:
    """A number for each card's back. Cards share one if they have one owner, and one deck or decks that get mixed."""
    world, things = checked.world, checked.world.things

    def deck(card: int) -> int:
        home = things[world.begins[card]]
        return home.id if home.kind is Kind.ZONE and home.name != "supply" else 0

    shuffled = set[int]().union(*(s.place.type.things for s in checked.statements() if isinstance(s, Shuffle)))
    mixed: UnionFind[int] = UnionFind()
    for place, cards in cards_by_place(checked).items():
        if place in shuffled:
            mixed.union(*map(deck, cards))
    numbers: dict[object, int] = {}
    return {
        card: numbers.setdefault((things[card].owner, mixed[deck(card)]), len(numbers))
        for card in things.of_kind(Kind.CARD)
    }
