"""What a bot's own moves are worth apart from the result: learning a card, and leaving cells where it has lingered."""

from patamat.interpreter.abi.bot_memory import UNIT
from patamat.interpreter.kernel.beliefs import is_a_hand, knows
from patamat.interpreter.kernel.judging import reward
from patamat.interpreter.kernel.prelude import game, inline, ir, mem, mind, past
from patamat.interpreter.kernel.recalling import LINGERING, is_own_and_on_a_cell

_MOST_FOR_LEARNING, _MOST_FOR_ROAMING = UNIT // 8, UNIT // 16


@inline
def note_starting_point(seat: int) -> None:
    """Of the imagined game, before any move is made in it."""
    if game.has_cards:
        ir.copy(mind.known_before + game.first_card, game.known + game.first_card, game.items_end - game.first_card)
    if past.can_linger:
        mem[mind.lingering_before] = lingering(seat)


def lingering(seat: int) -> int:
    total = 0
    for piece in range(game.first_item, game.first_card):
        if is_own_and_on_a_cell(seat, piece):
            total += mem[past.lingered + mem[game.place + piece]]
    return total


def learning_bonus(seat: int) -> int:
    """A card that it draws does not count, or it would rather draw than play; nor does a hand shown at the end."""
    learnt = 0
    for card in range(game.first_card, game.items_end):
        if knows(seat, card) and not mem[mind.known_before + card] >> seat & 1:
            place = mem[game.place + card]
            learnt += not (is_a_hand(place) and (mem[game.over] or mem[game.owner + place] == seat))
    mem[mind.can_learn] |= learnt > 0
    if mem[game.over]:  # to win is as good as to learn, and to let another win is better than to idle
        return mem[mind.can_learn] * _MOST_FOR_LEARNING * max(reward(seat), UNIT // 4 * (game.sides > 1)) // UNIT
    return _MOST_FOR_LEARNING * learnt // (learnt + 1)


def roaming_bonus(seat: int) -> int:
    """Half of the most, if its pieces stand where they did."""
    relief = mem[mind.lingering_before] - lingering(seat)
    size = max(relief, -relief)
    share = _MOST_FOR_ROAMING * size // (size + 4 * LINGERING)
    return _MOST_FOR_ROAMING + (share if relief > 0 else -share)
