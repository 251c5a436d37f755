"""The OpenSpiel game. It is registered as `patamat`, so that OpenSpiel can load it again from its own string."""

import json
import os
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
import pyspiel  # type: ignore[import-not-found]

from patamat.dsl.read.files import shipped
from patamat.interpreter.play import history
from patamat.interpreter.play.game import CHANCE, Past, load
from patamat.interpreter.research.episodes import CONTINUE, Arena, Episode
from patamat.interpreter.research.resampling import Resampler
from patamat.interpreter.research.settings import MAX_MOVES
from patamat.interpreter.research.utilities import utilities_of

_NONE = "none"  # OpenSpiel 1.6 writes an empty text into a game's string, but cannot read it back
_DEFAULTS = {
    "game": "tic-tac-toe",
    "house": _NONE,
    "options": _NONE,
    "players": 0,
    "engine": "wasm",
    "max_moves": MAX_MOVES,
    "rewards": "places",
}


def parameters_of(arena: Arena) -> dict[str, Any]:
    """Texts are quoted as in a URL, since OpenSpiel gives `,`, `=` and brackets a meaning."""
    names = {str(path): name for name, path in shipped().items()}
    paths = (os.path.abspath(layer.source.path) for layer in arena.game._checked.rules.asked)
    main, *house = (quote(names.get(path, path)) for path in paths)
    options = {name: option.value for name, option in arena.world.options.items() if option.value != option.default}
    return {
        "game": main,
        "house": "+".join(house) or _NONE,
        "options": quote(json.dumps(options)) if options else _NONE,
        "players": len(arena.seats),
        "engine": arena.game._engine,
        "max_moves": arena.max_moves,
        "rewards": arena.rewarded,
    }


def _arena(parameters: Mapping[str, Any]) -> Arena:
    given: dict[str, Any] = {**_DEFAULTS, **parameters}
    house = [unquote(path) for path in given["house"].split("+") if path not in ("", _NONE)]
    options = {} if given["options"] in ("", _NONE) else json.loads(unquote(given["options"]))
    game = load(unquote(given["game"]), given["players"] or None, options, house, given["engine"])
    return Arena(game, given["max_moves"], given["rewards"])


def _game_type(name: str, players: range, chance: bool, secrets: bool, utility: str) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name="patamat",
        long_name=name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC if chance else kinds.ChanceMode.DETERMINISTIC,
        information=kinds.Information.IMPERFECT_INFORMATION if secrets else kinds.Information.PERFECT_INFORMATION,
        utility=getattr(kinds.Utility, utility),
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: Mapping[str, Any] | None = None, arena: Arena | None = None) -> None:
        arena = self._arena = arena or _arena(parameters or {})
        layout, seats = arena.game._compiled.layout, len(arena.seats)
        secrets, (utility, least, most, total) = layout.has_secrets, utilities_of(arena)
        info = pyspiel.GameInfo(
            num_distinct_actions=arena.actions,
            max_chance_outcomes=arena.chance_actions,
            num_players=seats,
            min_utility=least,
            max_utility=most,
            utility_sum=total,
            max_game_length=arena.max_moves,
        )
        kind = _game_type(f"Patamat: {arena.name}", range(seats, seats + 1), arena.chance_actions > 0, secrets, utility)
        super().__init__(kind, info, dict(parameters or {}))
        self._start = arena.start()

    @property
    def feature_names(self) -> list[str]:
        """What each number of an observation tensor stands for."""
        return self._arena.features.names

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def make_py_observer(self, kind: Any = None, parameters: Mapping[str, Any] | None = None) -> "Observer | None":
        """None, as OpenSpiel expects, for any kind but what just one seat sees."""
        if isinstance(kind, Mapping):  # OpenSpiel leaves the kind out for its default observer
            kind, parameters = None, kind
        if parameters:
            raise ValueError("An observer takes no parameters.")
        if kind and not (kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER):
            return None
        return Observer(None if kind and kind.perfect_recall else self._arena.features.size)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (parameters_of(self._arena),)


@dataclass
class _Memo:
    """What follows from a state's actions. OpenSpiel copies it to clone a state, and pickles it to save one."""

    episode: Episode | None = None
    #: By seat: its history as text, and the step that this reaches to.
    recalled: dict[int, tuple[Past, str]] = field(default_factory=dict)
    #: By seat. A search asks one state for many samples.
    resamplers: dict[int, Resampler] = field(default_factory=dict)

    def __deepcopy__(self, memo: object) -> "_Memo":
        return _Memo(self.episode, dict(self.recalled))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Memo, ()


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._memo = _Memo(game._start)

    @property
    def _episode(self) -> Episode:
        if self._memo.episode is None:
            episode = self.get_game()._start
            for action in self.history():
                episode = episode.after(action)
            self._memo.episode = episode
        assert self._memo.episode
        return self._memo.episode

    def current_player(self) -> int:
        actor = self._episode.actor
        if actor is None or actor == CHANCE:
            return int(pyspiel.PlayerId.CHANCE if actor else pyspiel.PlayerId.TERMINAL)
        return self._episode.arena.seats.index(actor)

    def _legal_actions(self, player: int) -> list[int]:
        return self._episode.actions()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self._episode.state.weights() or []
        total = sum(weights)
        return [(action, weight / total) for action, weight in zip(self._episode.actions(), weights, strict=True)]

    def _apply_action(self, action: int) -> None:
        self._memo.episode = self._episode.after(action)
        self._memo.resamplers.clear()

    def _action_to_string(self, player: int, action: int) -> str:
        return self._episode.arena.move_of(action, by_chance=player == pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self._episode.actor is None

    def returns(self) -> list[float]:
        return self._episode.rewards()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state with a history of its own, which the player cannot tell from this one."""
        episode, resamplers = self._episode, self._memo.resamplers
        if player not in resamplers:
            resamplers[player] = Resampler(episode.state, episode.arena.seats[self._seat(player) - 1])
        other: SpielState = self.get_game().new_initial_state()
        for move in resamplers[player].draw(random.Random(sampler())):
            if other._episode.waits:
                other.apply_action(0)
            other.apply_action(other._episode.actions()[other._episode.state._position.moves.index(move)])
        if other._episode.waits and not episode.waits:
            other.apply_action(0)
        return other

    def _seat(self, player: int) -> int:
        seats = len(self._episode.arena.seats)
        if not 0 <= player < seats:
            raise ValueError(f"There is no player {player}: they count from 0 to {seats - 1}.")
        return player + 1

    def __str__(self) -> str:
        has_continued = not self._episode.arena.has_decisions and not self._episode.waits
        return ", ".join(self._episode.moves() + [CONTINUE] * has_continued)

    def _view(self, player: int) -> dict[str, Any]:
        return self._episode.state.view(self._episode.arena.seats[player])

    def _recall(self, player: int) -> str:
        """One line for each event that the seat has seen. Only the steps since the last call are written anew."""
        state, steps = self._episode.state, []
        known, text = self._memo.recalled.get(player, (None, ""))
        step: Past | None = state._past
        while step and step is not known:
            steps.append(step)
            step = step.before
        events = history.events(state._game._observer, (step.trace for step in reversed(steps)), player + 1)
        text += "".join(f"{_as_text(event)}\n" for event in events)
        self._memo.recalled[player] = state._past, text
        return text


def _as_text(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


class Observer:
    """With no size for a tensor, it gives the information state: the seat's history and then its view, as text."""

    def __init__(self, size: int | None) -> None:
        self.tensor = np.zeros(size, np.float32) if size else None
        self.dict = {"observation": self.tensor} if size else {}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state._episode.arena.observation(state._episode.state, state._seat(player))

    def string_from(self, state: SpielState, player: int) -> str:
        return (state._recall(player) if self.tensor is None else "") + _as_text(state._view(player))


pyspiel.register_game(_game_type("Patamat", range(1, 17), True, True, "GENERAL_SUM"), SpielGame)
