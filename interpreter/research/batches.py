"""Many games that are stepped by one call. The module plays them, and writes all that the arrays hold."""

import random
from array import array
from dataclasses import dataclass
from itertools import accumulate
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patamat.dsl import limits
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import episodes as kernel
from patamat.interpreter.kernel.batches import keep_as_root
from patamat.interpreter.kernel.chance import MASK
from patamat.interpreter.kernel.play import start
from patamat.interpreter.play.game import IllegalMove
from patamat.interpreter.research.episodes import Arena
from patamat.interpreter.research.settings import count_up_to
from patamat.interpreter.runner import Caller

_MOST_SLOTS = 400_000_000  # of a module's 4 GB, most of which is never touched
_RESULT_SLOTS_IN_A_CALL = 32_768  # so that they are still in the processor's cache when they are copied out
_ENTRY_POINTS = (start, keep_as_root, kernel.accept_actions, kernel.step_games)


@dataclass(frozen=True, eq=False)
class Step:
    """Each array has a row for each game, and is the caller's to keep."""

    #: Of the games as they stand now, for the seat that is to move in each.
    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    actors: NDArray[np.int64]
    #: Of the games that this step has ended.
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch:
    def __init__(self, arena: Arena, size: int) -> None:
        self._arena, self._seeds, self._is_ready = arena, random.Random(), False
        game, layout = arena.game, arena.game._compiled.layout
        self._features_at = kernel.REWARDS + layout.seats
        self._mask_at = self._features_at + arena.features.size
        result = self._result_slots = self._mask_at + -(-arena.actions // 8)
        state_at = kernel.OFFERS + 2 * min(arena.actions, limits.COLLECTION)
        row = state_at + layout.state_slots
        size = self._size = count_up_to(_MOST_SLOTS // (row + result), "For this game, size", size)
        self._at_once = min(size, max(1, _RESULT_SLOTS_IN_A_CALL // result))
        *areas, slots = accumulate([kernel.SHEET_SLOTS, size, size * row, self._at_once * result, result])
        caller = self._caller = Caller(game._compiled, game._engine, Mode.FAST, _ENTRY_POINTS, slots)
        self._sheet = caller.spare
        settings = [arena.max_moves, arena.score_sign, int(not arena.has_decisions), row, state_at, result]
        caller.machine.write(self._sheet, settings + [self._sheet + area for area in areas])
        caller.call("start", 0)
        caller.call("keep_as_root")

    @property
    def players(self) -> list[str]:
        """The seats' names. An actor is an index into these, and so is a column of the rewards."""
        return list(self._arena.seats)

    @property
    def feature_names(self) -> list[str]:
        """What each number of an observation stands for."""
        return self._arena.features.names

    def action_to_string(self, action: int) -> str:
        return self._arena.move_of(action)

    def reset(self, seed: int | None = None) -> Step:
        """Begins every game anew. With no seed, it goes on from the last seed given."""
        if seed is not None and (isinstance(seed, bool) or not isinstance(seed, int | np.integer)):
            raise ValueError(f"a seed is a whole number, not {seed!r}")
        with self._caller.lock:
            if seed is not None:
                self._seeds.seed(int(seed))
            return self._advance(self._seeds.getrandbits(53) if seed is None else int(seed) & MASK)

    def step(self, actions: ArrayLike) -> Step:
        """Makes one move in each game. If any is not legal, it makes none."""
        given, caller = np.asarray(actions), self._caller
        if given.shape != (self._size,):
            raise ValueError(f"actions must have the shape ({self._size},), one for each game, not {given.shape}")
        if given.dtype.kind not in "iu":
            raise ValueError(f"actions must be whole numbers, not {given.dtype}")
        with caller.lock:
            if not self._is_ready:
                raise RuntimeError("Call reset() before the first step, and after one that failed or was interrupted.")
            caller.machine.write(self._slot(kernel.ACTIONS), array("q", given.astype(np.int64).tobytes()))
            if (refused := caller.call("accept_actions", self._sheet, self._size)) >= 0:
                self._refuse(refused, int(given[refused]))
            return self._advance(-1)

    def _slot(self, offset: int) -> int:
        return self._caller.slot(self._sheet + offset)

    def _refuse(self, index: int, action: int) -> NoReturn:
        if 0 <= action < self._arena.actions:
            reason = f"the action {action}, {self.action_to_string(action)!r}, is not legal now"
        else:
            reason = f"there is no action {action}: they count from 0 to {self._arena.actions - 1}"
        raise IllegalMove(f"In game {index} of the batch, {reason}. No game was played on.")

    def _advance(self, seed: int) -> Step:
        arena, caller, size = self._arena, self._caller, self._size
        self._is_ready = False
        caller.machine.write(self._sheet + kernel.SEED, [seed, 0, 0])
        heads = np.empty((size, self._features_at), np.int64)
        observations = np.empty((size, arena.features.size), np.float32)
        masks = np.empty((size, arena.actions), np.bool_)
        for first in range(0, size, self._at_once):
            end = min(first + self._at_once, size)
            results = self._results(first, end)
            heads[first:end] = results[:, : self._features_at]
            observations[first:end] = results[:, self._features_at : self._mask_at]
            masks[first:end] = results.view(np.bool_)[:, 8 * self._mask_at : 8 * self._mask_at + arena.actions]
        self._is_ready = True
        rewards, endings = heads[:, kernel.REWARDS :] / arena.reward_divisor, heads[:, kernel.ENDING]
        ended = endings == kernel.TERMINATED, endings == kernel.TRUNCATED
        return Step(observations, masks, heads[:, kernel.ACTOR].copy(), rewards.astype(np.float32), *ended)

    def _results(self, first: int, end: int) -> NDArray[np.int64]:
        while not self._caller.call("step_games", self._sheet, first, end):
            if self._slot(kernel.IDLE_GAMES) == kernel.MOST_IDLE_GAMES:
                raise ValueError(
                    f"{kernel.MOST_IDLE_GAMES:,} games in a row were over before anybody could act. "
                    f"Either chance alone ends them, or max_moves={self._arena.max_moves} cuts them off in the set-up."
                )
        window = self._caller.machine.window(self._slot(kernel.RESULTS), (end - first) * self._result_slots)
        return np.frombuffer(window, np.int64).reshape(end - first, self._result_slots)

    def __reduce__(self) -> NoReturn:
        raise TypeError("A batch cannot be copied or pickled. Make one in each process, with a seed of its own.")
