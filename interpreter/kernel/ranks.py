"""Places in the result."""

from patamat.interpreter.kernel.prelude import game, inline, ir, mem


def with_partners(players: int) -> int:
    """Those of these players' teams who have no place yet."""
    teams = 0
    for seat in range(1, game.seats + 1):
        if players >> seat & 1:
            teams |= mem[game.team + seat]
    return teams & mem[game.playing]


def give_place(players: int, from_the_top: int) -> int:
    """Gives the place that they share."""
    count = ir.bit_count(players)
    if from_the_top:
        place = mem[game.ranked_first] + 1
        mem[game.ranked_first] += count
    else:
        mem[game.ranked_last] += count
        # Whoever loses with nobody to lose to, as in a game for one, comes second to the game itself.
        place = max(game.seats - mem[game.ranked_last] + 1, 2 if game.sides == 1 else 1)
    for seat in range(1, game.seats + 1):
        if players >> seat & 1:
            mem[game.rank + seat] = place
    mem[game.playing] &= ~players
    return place


def is_decided() -> int:
    playing = mem[game.playing]
    return not playing or (game.sides > 1 and not playing & ~mem[game.team + ir.lowest_bit(playing)])


def rank_the_rest(keys: int, criteria: int) -> None:
    """`keys` has, for each seat, one number for each criterion: the higher, the better."""
    playing = mem[game.playing]
    for seat in range(1, game.seats + 1):
        if playing >> seat & 1:
            place = mem[game.ranked_first] + 1
            for other in range(1, game.seats + 1):
                if playing >> other & 1:
                    place += is_better(keys + other * criteria, keys + seat * criteria, criteria)
            mem[game.rank + seat] = 2 if game.can_be_lost else place


@inline
def is_better(keys: int, others: int, criteria: int) -> int:
    for index in range(criteria):
        if mem[keys + index] != mem[others + index]:
            return mem[keys + index] > mem[others + index]
    return 0


@inline
def next_playing(seat: int) -> int:
    later = mem[game.playing] >> (seat + 1)
    return seat + 1 + ir.lowest_bit(later) if later else ir.lowest_bit(mem[game.playing])
