"""The games that were played with one setting. Game n is the same on every run."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_low

from patamat.dsl.checked_game import CheckedGame
from patamat.interpreter.lint.probe import Ending, Played, Probe
from patamat.interpreter.lint.settings import Setting
from patamat.interpreter.solve.graph import Room

#: Random play has so many moves to finish a game. Then the hints take over.
_RANDOM_MOVES = 4_000
_RANDOM_OPENING = 300  # at most, in a game that random play has twice in a row not finished
_FEWEST_GAMES = 3
_EFFORT_OF_A_GAME = 3_000  # what the calls from Python cost, however short the game


@dataclass(frozen=True)
class Witness:
    """A game that shows a fault."""

    played: Played
    moves: list[int]
    is_shortest: bool = False


@dataclass(frozen=True)
class Proof:
    """Every position was walked, and no rule failed."""

    positions: int
    winners: set[int]


class Sample:
    def __init__(self, setting: Setting, checked: CheckedGame, room: Room | None = None) -> None:
        self.setting, self.probe = setting, Probe(checked, room)
        self.proof: Proof | None = None
        #: A shortest game after which the game cannot end, if a walk has found one.
        self.dead_end: list[int] | None = None
        self.broken_claims: list[Witness] = []
        self.signatures: list[int] = []
        self.moves = 0
        self.lengths: list[int] = []
        self.wins = Counter[int]()
        #: The finished games that were no draw.
        self.decided = 0
        self.by_hints = 0
        #: The shortest game for each different fault.
        self.witnesses: dict[object, Witness] = {}
        self.unfinished = 0
        self._too_long_for_chance = 0
        self._budget = 0

    @property
    def games(self) -> int:
        return len(self.signatures)

    @property
    def usual_length(self) -> int:
        return median_low(self.lengths)

    def spend(self, effort: int) -> None:
        self._budget += effort
        while self.games < _FEWEST_GAMES or self.probe.effort + self.games * _EFFORT_OF_A_GAME < self._budget:
            self.play_one()

    def play_one(self) -> Played:
        needs_hints = self._too_long_for_chance >= 2
        bot_from = self.games * 37 % _RANDOM_OPENING if needs_hints else _RANDOM_MOVES
        while (played := self.probe.play(self.games, bot_from)).claim:
            self.note(Witness(played, self.probe.moves()))
        self.signatures.append(played.signature)
        self.moves += played.length
        self.by_hints += played.length > bot_from
        if not needs_hints:
            self._too_long_for_chance = self._too_long_for_chance + 1 if played.length > bot_from else 0
        if played.ending is Ending.OVER:
            self.lengths.append(played.length)
            if 0 < len(winners := self.probe.winners()) < self.setting.players:
                self.decided += 1
                self.wins.update(winners)
            return played
        self.unfinished += played.ending is Ending.UNFINISHED
        self.note(Witness(played, self.probe.moves()))
        return played

    def note(self, witness: Witness) -> None:
        """A claim that is broken is let be from then on, so that it hides no other fault."""
        played = witness.played
        fault = played.error or played.ending
        if played.claim:
            self.broken_claims.append(witness)
            self.probe.let_be(played.claim)
        elif fault not in self.witnesses or played.length < self.witnesses[fault].played.length:
            self.witnesses[fault] = witness
