"""A game being played: who sits where, what has happened, and the file that keeps it."""

from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from patamat.cli.files import write_atomically
from patamat.interpreter.abi.records import ONLOOKER
from patamat.interpreter.play import history, saves
from patamat.interpreter.play.game import CHANCE, Past, State, chance_move
from patamat.interpreter.play.history import Event


class Match:
    """Wherever a method takes a seat, None is an onlooker, who sees only what all the players see."""

    def __init__(self, save: saves.Save, state: State | None = None, path: Path | None = None) -> None:
        self.game, self.seed, self.seats, self.path = save.game, save.seed, dict(save.seats), path
        self.checked = save.game._checked
        self.state, self.moves = state or save.state(), list(save.moves)
        self._bots = {seat: saves.player_for(player, save.seed) for seat, player in save.seats.items()}
        self.humans = [seat for seat, bot in self._bots.items() if bot is None]

    @cached_property
    def has_secrets(self) -> bool:
        """Whether the rules hide anything at all: a card, a piece, a variable, a move or a roll."""
        return self.game._compiled.layout.has_secrets

    def automatic_move(self) -> str:
        """What chance or a bot does now."""
        bot = self._bots.get(self.state.actor or CHANCE)
        return bot.choose(self.state) if bot else chance_move(self.state, self.seed)

    def about_to_roll(self) -> str | None:
        """The seat whose turn has just begun with a roll."""
        state = self.state
        is_roll = state.actor == CHANCE and not state.moves()[0].startswith("shuffle ")
        kinds = (site.kind for site, _, _ in history.traced(self.game._compiled, state._past.trace))
        return state.turn if is_roll and "turn" in kinds else None

    def play(self, move: str) -> None:
        self.state.play(move)
        self.moves.append(self.state._past.move or move)

    def keep(self) -> None:
        if self.path:
            write_atomically(self.path, saves.dumps(saves.Save(self.game, self.seed, self.seats, self.moves)))

    def undo(self) -> bool:
        """Takes back the last move that a person made, and all that followed it."""
        state, before = self.game.start(), None
        for move in self.moves:
            before = state.copy() if state.actor in self.humans else before
            state.play(move)
        if before:
            self.state, self.moves = before, self.moves[: before._past.moves]
        return before is not None

    def events(self, seat: str | None, since: int = -1) -> list[Event]:
        """What the seat has seen happen after that many moves. By default that includes the start."""
        steps: list[Past] = []
        step: Past | None = self.state._past
        while step and step.moves > since:
            steps.append(step)
            step = step.before
        number = self._number(seat)
        return [
            event for step in reversed(steps) for event in history.events(self.game._observer, [step.trace], number)
        ]

    def turn_so_far(self, seat: str | None, moves: int) -> list[Event]:
        """What the seat had seen of the turn that was going on after that many moves."""
        number, found = self._number(seat), list[Event]()
        step: Past | None = self.state._past
        while step and not (found and found[0]["event"] == "turn"):
            if step.moves <= moves:
                events = list(history.events(self.game._observer, [step.trace], number))
                starts = [at for at, event in enumerate(events) if event["event"] == "turn"]
                found[:0] = events[max(starts, default=0) :]
            step = step.before
        return found

    def foreseen(self, move: str) -> list[Event]:
        """What the move would bring about in this turn. Where the rules hide anything, no one may look ahead."""
        if self.has_secrets:
            return []
        state = self.state.copy()
        state.play(move)
        events = history.events(self.game._observer, [state._past.trace], ONLOOKER)
        return list(takewhile(lambda event: event["event"] != "turn", events))

    def view(self, seat: str | None) -> dict[str, Any]:
        return self.game._observer.view(self.state._position, self._number(seat))

    def record(self, for_players: bool = False) -> dict[str, Any]:
        """What `--json` prints. People who are still playing get neither the seed nor a move that they did not see."""
        state = self.state
        record = {"moves": self.moves, "places": state.places, "scores": state.scores, "unfinished": not state.over}
        if not (for_players and self.humans and self.has_secrets) or state.over:
            return record | {"seed": self.seed}
        seat = self._number(self.humans[0] if len(self.humans) == 1 else None)
        seen = [
            step.move
            if any(e.get("move") == step.move for e in history.events(self.game._observer, [step.trace], seat))
            else None
            for step in state._past.from_the_start()[1:]
        ]
        return record | {"moves": seen, "seed": None}

    def _number(self, seat: str | None) -> int:
        return self.game._seat(seat) if seat else ONLOOKER
