"""The declarations in their order: each can use those before it."""

from collections.abc import Mapping

from patamat.dsl.checker.declare import items, places, seats, tiles, variables, words, zones
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Session
from patamat.dsl.model.world import OptionValue
from patamat.dsl.read.nodes import Block


def declare_all(session: Session, root: Block, players: int | None, options: Mapping[str, OptionValue]) -> None:
    world, written = session.world, session.world.outline
    scope, faults = Scope(session), session.faults
    seats.declare_seats(world, root, players)
    for what, group in (("a definition", written.definitions), ("a walk", written.walks), ("a die", written.dice)):
        for name, meaning in group.items():
            with faults.caught():
                world.declare(name, meaning.origin.span, what, meaning)
    seats.declare_options(scope, root, options)
    seats.declare_teams(scope, root)
    places.declare_board(scope, root)
    keyed_zones = zones.declare_zones(scope, root)
    families = items.families(scope, root)
    faults.raise_any()
    items.declare_supplies(world, families)
    words.declare_words(world, root, families)
    zones.declare_keyed_zones(scope, keyed_zones)
    faults.raise_any()
    items.declare_items(scope, families)
    faults.raise_any()
    tiles.declare_tiles(scope, families)
    items.place_items(scope, families)
    variables.declare_variables(scope, root)
    faults.raise_any()
    seats.check_option_needs(scope, root)
