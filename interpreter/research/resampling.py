"""Draws other ways in which a game could have gone, that one seat cannot tell from the true one."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence

from patamat.dsl.diagnostics import RulesError
from patamat.dsl.model.statements import Shuffle
from patamat.interpreter.abi.combinations import JOINER
from patamat.interpreter.play import history
from patamat.interpreter.play.game import State

_NAME = re.compile(f"[^ {re.escape(JOINER)}]+")


class Resampler:
    """It goes once through the moves that the seat has not seen, and draws each anew from those that fit all the rest.

    A move fits if the game, played again, gives the seat the same history, view and choices.
    """

    def __init__(self, state: State, seat: str) -> None:
        self._game, self._seat = state._game, seat
        self._moves = [step.move or "" for step in state._past.from_the_start()[1:]]
        #: The state before each move, and the last.
        self._states = [self._game.start()]
        for move in self._moves:
            self._states.append(self._states[-1].copy())
            self._states[-1].play(move)
        self._events = [self._told(after) for after in self._states[1:]]
        self._is_hidden = [
            all(event.get("move") != move for event in events)
            for move, events in zip(self._moves, self._events, strict=True)
        ]
        self._outlook = self._seen_of(state)
        self._rivals = self._find_rivals()

    def _told(self, state: State) -> list[history.Event]:
        return history.events(self._game._observer, [state._past.trace], self._game._seat(self._seat))

    def _seen_of(self, state: State) -> object:
        return state.view(self._seat), state.moves() if state.actor == self._seat else None

    def _kinds(self, state: State) -> set[str]:
        return {site.kind for site, _, _ in history.traced(self._game._compiled, state._past.trace)}

    def _find_rivals(self) -> dict[int, list[int]]:
        """For each pick of a shuffle, the picks from there on that it may change places with.

        A card that the seat has come to know stays where it is, which spares many trials that could only fail.
        """
        known, seat = self._game._compiled.layout.known, self._game._seat(self._seat)
        shuffles: list[list[int]] = []
        last_picks: dict[int, int] = {}
        fixed, kinds = set[int](), [self._kinds(state) for state in self._states]
        for at, move in enumerate(self._moves):
            if "picked" in kinds[at + 1]:
                shuffles += [[]] if "shuffle" in kinds[at] else []
                shuffles[-1].append(at)
                last_picks[self._states[at]._position.offers[move].payload] = at
            slots = self._states[at + 1]._position.slots
            fixed.update(pick for card, pick in last_picks.items() if slots[known + card] >> seat & 1)
        if "picked" in kinds[-1] and "shuffle" not in kinds[-1] and (left := _unpicked(self._states[-1])):
            # The cards that a shuffle has yet to pick follow the true moves, and are never played.
            shuffles[-1] += range(len(self._moves), len(self._moves) + len(left))
            self._moves += left
        return {
            at: [at] if at in fixed else [other for other in picks if other >= at and other not in fixed]
            for picks in shuffles
            for at in picks
        }

    def draw(self, chance: random.Random) -> list[str]:
        moves, state = list(self._moves), self._states[0].copy()
        for at, is_hidden in enumerate(self._is_hidden):
            for changes, renamed in self._proposals(moves, at, state, chance) if is_hidden else ():
                if changes[at] == moves[at]:
                    break
                tried = [changes.get(index, move) for index, move in enumerate(moves)]
                if self._fits(tried, at, state.copy(), renamed):
                    moves = tried
                    break
            state.play(moves[at])
        return moves[: len(self._is_hidden)]

    def _proposals(
        self, moves: Sequence[str], at: int, state: State, chance: random.Random
    ) -> Iterator[tuple[dict[int, str], dict[str, str]]]:
        """In random order: the moves to change, and the names of the cards that would change places."""
        if rivals := self._rivals.get(at):
            for other in chance.sample(rivals, len(rivals)):
                mine, theirs = (moves[index].partition(" ")[2] for index in (at, other))
                yield {at: moves[other], other: moves[at]}, {mine: theirs, theirs: mine}
        else:
            legal = state.moves()
            waits = [chance.expovariate(weight) for weight in state.weights() or [1] * len(legal)]
            yield from (({at: move}, {}) for _, move in sorted(zip(waits, legal, strict=True)))

    def _fits(self, moves: list[str], first: int, state: State, renamed: Mapping[str, str]) -> bool:
        """An unseen move that names a card which is now elsewhere is changed to name the one that took its place."""
        try:
            for at in range(first, len(self._is_hidden)):
                if self._is_hidden[at] and moves[at] not in state._position.moves:
                    moves[at] = state._spelt(_NAME.sub(lambda name: renamed.get(name[0], name[0]), moves[at]))
                if moves[at] not in state._position.moves:
                    return False
                state.play(moves[at])
                if state._past.trace != self._states[at + 1]._past.trace and self._told(state) != self._events[at]:
                    return False
            moves[len(self._is_hidden) :] = _unpicked(state)
            return self._seen_of(state) == self._outlook
        except RulesError:  # the true game did not fail, and the seat knows that
            return False


def _unpicked(state: State) -> list[str]:
    """The moves that are left of the shuffle that is under way, if any is."""
    layout, position = state._layout, state._position
    if state.over or not isinstance(layout.decisions[position.slots[layout.decision] - 1], Shuffle):
        return []
    return [move for move, offer in position.offers.items() for _ in range(offer.weight)]
