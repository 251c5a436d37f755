"""A state with the members that `docs/python.md` lists. It never changes: a move gives a new one."""

from dataclasses import dataclass

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.statements import Choose

from . import decisions, histories, result, scripts, turns, views
from .agenda import Play
from .position import Position
from .views import Data

#: After so many tasks with no move, the scripts count as endless.
_PATIENCE = 500_000


@dataclass(frozen=True)
class State:
    play: Play

    @classmethod
    def start(cls, game: CheckedGame, patience: int = _PATIENCE) -> "State":
        play = Play(game, Position.at_the_start(game))
        turns.begin_round(game.setup, play)
        scripts.run(play, patience)
        return cls(play)

    def after(self, move: str, patience: int = _PATIENCE) -> "State":
        play = self.play.copy()
        assert play.pause, "the game is over"
        decisions.answer(play.pause, move, play)
        scripts.run(play, patience)
        return State(play)

    @property
    def over(self) -> bool:
        return bool(self.play.position.result)

    @property
    def turn(self) -> str | None:
        play = self.play
        return self._name(play.pause.player if play.in_setup else play.position.on_turn) if play.pause else None

    @property
    def actor(self) -> str | None:
        pause = self.play.pause
        if pause is None:
            return None
        return self._name(pause.player) if isinstance(pause.decision, Choose) else "chance"

    def moves(self) -> list[str]:
        return list(self.play.pause.offers) if self.play.pause else []

    def weights(self) -> list[int] | None:
        pause = self.play.pause
        return [offer.weight for offer in pause.offers.values()] if pause and self.actor == "chance" else None

    @property
    def places(self) -> dict[str, int] | None:
        return self._finished() if self.over else None

    @property
    def scores(self) -> dict[str, int | None] | None:
        scores = result.scores(self.play.game, self.play.position)
        if all(score is None for score in scores.values()):
            return None
        return {self._name(seat): score for seat, score in scores.items()}

    def view(self, seat: str) -> Data:
        position = self.play.position
        return {
            **{"seat": seat, "turn": self.turn, "actor": self.actor, "scores": self.scores, "places": self.places},
            **views.table(position, self._seat(seat)),
            "finished": self._finished(),
            "plays_again": list(map(self._name, sorted(position.plays_again))),
            "misses_a_turn": list(map(self._name, sorted(position.misses_a_turn))),
        }

    def history(self, seat: str) -> list[Data]:
        return histories.history(self.play.game.world, self.play.events, self._seat(seat))

    def _finished(self) -> dict[str, int]:
        position = self.play.position
        return {self._name(seat): place for seat, place in sorted((position.result or position.ranks).items())}

    def _name(self, seat: int) -> str:
        return self.play.game.world.things[seat].name

    def _seat(self, name: str) -> int:
        return next(seat for seat in self.play.game.world.seats if self._name(seat) == name)
