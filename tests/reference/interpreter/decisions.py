"""Where a script waits for a player or for chance, and what their move does."""

from dataclasses import replace
from typing import assert_never

from patamat.dsl.model import statements as s
from patamat.dsl.model.entities import NONE, Kind

from . import effects, menus
from .agenda import Context, Do, Offer, Pause, Play, Shuffling
from .events import Moved, Shuffled
from .position import Seats
from .values import Scope


def ask(decision: s.Decision, context: Context, play: Play) -> None:
    scope, position = play.scope(context), play.position
    player = scope.needed(decision.player)
    offers: dict[str, Offer] = {}
    match decision:
        case s.Choose():
            for text, (move, named) in menus.legal_moves(decision.menu, scope).items():
                offers[text] = Offer(named.names, decision.menu.moves.index(move))
        case s.Roll():
            for face in scope.all(decision.faces):
                _add_a_chance(offers, menus.spelt(decision.spelling, scope.naming({decision.face: (face,)})), face)
            if not offers:
                position.values[decision.die, NONE] = ()
        case s.Shuffle():
            place = scope.needed(decision.place)
            cards = tuple(position.lying(place, Kind.CARD))
            for card in cards:
                position.sees[card] = position.knows[card] = position.audience(card, place)
            play.tell(Shuffled(place), context)
            play.next_do(Shuffling(player, place, cards, context))
            return
        case _:
            assert_never(decision)
    if offers:
        play.pause = Pause(decision, context, player, offers)


def ask_for_a_card(shuffling: Shuffling, play: Play) -> None:
    offers: dict[str, Offer] = {}
    for card in shuffling.rest:
        _add_a_chance(offers, f"shuffle {play.game.world.things[card].name}", card)
    if offers:
        play.pause = Pause(shuffling, shuffling.context, shuffling.player, offers)


def _add_a_chance(offers: dict[str, Offer], text: str, choice: int) -> None:
    """Of several that are spelt alike, the first stands for all."""
    offers[text] = replace(offers[text], weight=offers[text].weight + 1) if text in offers else Offer({}, choice)


def answer(pause: Pause, move: str, play: Play) -> None:
    position, decision, offer = play.position, pause.decision, pause.offers[move]
    play.pause = None
    play.deeds += 1
    match decision:
        case s.Choose():
            made, effect = decision.menu.moves[offer.choice], decision.effects[offer.choice]
            secret = made.spelling.secret
            play.tell(Moved(pause.player, move, Seats([pause.player]) if secret else position.everyone))
            used = [value for statement in effect.descendants() for value in statement.operands]
            names = menus.Candidate(made, Scope(position, offer.names)).scope_for(*used).names
            play.next_do(Do(effect, replace(pause.context, names=names, discreet=pause.context.discreet or secret)))
        case s.Roll():
            position.store(decision.die, NONE, (offer.choice,), pause.player)
            if rolls := play.game.world.variables.get(f"#rolls of {decision.die.name}"):
                shown = (*position.values[rolls, NONE], offer.choice)
                position.store(rolls, NONE, shown[-rolls.holds :], pause.player)
            play.tell(Moved(pause.player, move, position.readers[decision.die, NONE], decision.die.name), pause.context)
        case Shuffling():
            effects.lay(position, offer.choice, decision.place)
            play.next_do(replace(decision, rest=tuple(card for card in decision.rest if card != offer.choice)))
        case _:
            assert_never(decision)
