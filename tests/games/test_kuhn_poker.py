"""Kuhn solved his poker in 1950: the first player loses 1/18 of a chip a game."""

from fractions import Fraction

from support import game

THIRD = Fraction(1, 3)
#: One of his equilibria: after these moves, the chance of a bet with a jack, a queen and a king.
BETS = {(): (0, 0, 0), ("pass",): (THIRD, 0, 1), ("bet",): (0, THIRD, 1), ("pass", "bet"): (0, THIRD, 1)}


def test_it_has_twelve_things_to_know_and_its_known_value():
    known = set()

    def value(state, said):
        if state.over:
            assert sum(state.scores.values()) == 0
            return state.scores["p1"]
        if state.actor == "chance":
            chances = dict.fromkeys(state.moves(), Fraction(1, len(state.moves())))
        else:
            known.add(repr(state.history(state.actor)))
            (held,) = state.view(state.actor)["zones"][f"hand of {state.actor}"]
            bets = BETS[said]["JQK".index(held["card"])]
            chances = dict(zip(state.moves(), (1 - bets, bets), strict=True))
        total = 0
        for move, chance in chances.items():
            after = state.copy()
            after.play(move)
            total += chance * value(after, said if state.actor == "chance" else (*said, move))
        return total

    assert value(game("kuhn-poker").start(), ()) == Fraction(-1, 18)
    assert len(known) == 12
