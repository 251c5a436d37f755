"""Owns one game in progress: its seats, chance, bots, undo and saving."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.abi.records import ASIDES, ONLOOKER
from patamat.interpreter.play import saves
from patamat.interpreter.play.game import CHANCE, State, chance_move
from patamat.interpreter.play.history import Event
from patamat.interpreter.play.internals import is_in_setup
from patamat.interpreter.play.referee.choices import Previewer

#: While nobody but bots and chance moves, the game is saved each time that it has grown by this part. Their moves
#: follow from the seed, and saving a long game after each would take time as the square of its length.
_UNSAVED_PART = 1 / 16


@dataclass(frozen=True)
class _Step:
    trace: Sequence[int]
    #: The seat that chose the move, and the one for which it was rolled.
    chooser: str | None = None
    roller: str | None = None


class Referee:
    """Wherever a method takes a seat, None is an onlooker, who sees only what all the players see."""

    def __init__(self, save: saves.Save, chance: Callable[[State, int], str] | None = None) -> None:
        """Plays the save's moves; an illegal one is a `DamagedSave`.

        `chance` stands in for the seed's dice. It is told how many chance moves came before, so that it can make the
        same one again after an undo.
        """
        self.game, self.seed = save.game, save.seed
        self.checked = self.game._checked
        layout = self.game._compiled.layout
        self.has_secrets, self.has_private_secrets = layout.has_secrets, layout.has_private_secrets
        self.previewer = Previewer(self.game)
        self._chance = chance or (lambda state, _: chance_move(state, save.seed))
        #: Where `keep` puts the game.
        self.store: Callable[[saves.Save], None] | None = None
        #: Each change of the game has a new version, so a request that was meant for another is known.
        self.version = self.undos = 0
        self._kept_version, self._is_urgent = -1, True
        #: Who plays each seat, spelt as in a save.
        self.players, self.names = dict(save.seats), dict(save.names)
        self.lang = save.lang
        #: The moves that each undo took back, until another move is made.
        self.undone: list[list[str]] = []
        self._replay(save)

    def _replay(self, save: saves.Save) -> None:
        self.state, self.moves = self.game.start(), list[str]()
        #: The rules' fault that the last move ran into. That move is not made.
        self.fault: RulesError | None = None
        self._steps = [_Step(self.state._past.trace)]
        save.play_with(self._advance)

    def seat(self, seat: str, player: str) -> None:
        self.players[seat] = player
        self.version += 1

    @property
    def humans(self) -> list[str]:
        return [seat for seat, player in self.players.items() if player == saves.HUMAN]

    @property
    def steps(self) -> int:
        """The start is a step, and so is each move."""
        return len(self._steps)

    @property
    def chooser(self) -> str | None:
        return None if self.state.actor == CHANCE else self.state.actor

    @property
    def roller(self) -> str | None:
        """The seat for which a die is about to be rolled in play."""
        state = self.state
        if state.actor != CHANCE or is_in_setup(state) or state.moves()[0].startswith("shuffle "):
            return None
        return state._name(state._layout.paused_for)

    @property
    def awaited(self) -> str | None:
        """The person who must choose, or throw, before the game can go on."""
        seat = self.chooser or self.roller
        if self.fault or seat is None or seat not in self.humans:
            return None
        return seat if self.chooser or not self._is_throwing(seat) else None

    def _is_throwing(self, seat: str) -> bool:
        """Dice that follow a person's own choice or throw, with only variables changed between, need no new throw."""
        last = self._steps[-1]
        return seat in (last.chooser, last.roller) and all(
            event["event"] in ("move", "roll", *ASIDES) or "variable" in event
            for event in self.events(seat, self.steps - 1)
        )

    @property
    def moves_by_itself(self) -> bool:
        return not (self.state.over or self.fault or self.awaited)

    def automatic_move(self) -> str:
        """What chance or a bot does now. It changes nothing."""
        think = self.thinker()
        return think() if think else self._chance(self.state, self.state._past.chance_moves)

    def thinker(self) -> Callable[[], str] | None:
        """If a bot is to move, what works its move out. It has a copy of the game, so any thread may call it."""
        seat = self.chooser
        bot = saves.player_for(self.players[seat], self.seed) if seat else None
        return partial(bot.choose, self.state.copy()) if bot else None

    def play(self, move: str) -> None:
        """Makes a move for whoever is to move. An `IllegalMove` changes nothing, and a fault is kept in `fault`."""
        self._is_urgent |= self.awaited is not None
        try:
            self._advance(move)
        except RulesError as fault:
            self.fault = fault
        self.version, self.undone = self.version + 1, []

    def _advance(self, move: str) -> None:
        chooser, roller = self.chooser, self.roller
        self.state.play(move)
        self.moves.append(self.state._past.move or move)
        self._steps.append(_Step(self.state._past.trace, chooser, roller))

    def undo_point(self, seats: Collection[str]) -> int | None:
        """How many moves came before the last choice of these seats. A roll is none: it would fall the same again."""
        if self.fault and self.chooser in seats:
            return len(self.moves)
        return next((at - 1 for at in reversed(range(self.steps)) if self._steps[at].chooser in seats), None)

    def turns_since(self, moves: int) -> int:
        return sum(event["event"] == "turn" for event in self.events(None, moves + 1))

    def rewind(self, moves: int) -> None:
        if moves < len(self.moves):
            self.undone.append(self.moves[moves:])
        self._jump(self.moves[:moves])

    def redo(self) -> None:
        self._jump(self.moves + self.undone.pop())

    def _jump(self, moves: Sequence[str]) -> None:
        self._replay(replace(self.save(), moves=moves))
        self.version, self.undos, self._is_urgent = self.version + 1, self.undos + 1, True

    def save(self) -> saves.Save:
        return saves.Save(self.game, self.seed, dict(self.players), list(self.moves), dict(self.names), self.lang)

    def keep(self, at_once: bool = False) -> None:
        """Stores the game if that is due. Call it after each change, before anybody is told, and `at_once` to stop."""
        unsaved = self.version - self._kept_version
        if not (self.store and unsaved):
            return
        if at_once or self._is_urgent or unsaved >= _UNSAVED_PART * self.steps or not self.moves_by_itself:
            self.store(self.save())
            self._kept_version, self._is_urgent = self.version, False

    def view(self, seat: str | None) -> dict[str, Any]:
        return self.game._observer.shared_view(self.state._position, self._number(seat))

    def events(self, seat: str | None, start: int = 0, end: int | None = None) -> list[Event]:
        """What the seat has seen happen in these steps."""
        observer, number = self.game._observer, self._number(seat)
        return [event for step in self._steps[start:end] for event in observer.events(step.trace, number)]

    def record(self, for_players: bool = False) -> dict[str, Any]:
        """What `--json` prints. People who are still playing get no seed, and no move or score that they do not see."""
        state = self.state
        record = {"moves": self.moves, "places": state.places, "scores": state.scores, "unfinished": not state.over}
        if not (for_players and self.humans and self.has_secrets) or state.over:
            return record | {"seed": self.seed}
        seat = self.humans[0] if len(self.humans) == 1 else None
        seen = [
            move if any(event.get("move") == move for event in self.events(seat, at, at + 1)) else None
            for at, move in enumerate(self.moves, 1)
        ]
        return record | {"moves": seen, "scores": self.view(seat)["scores"], "seed": None}

    def _number(self, seat: str | None) -> int:
        return self.game._seat(seat) if seat else ONLOOKER
