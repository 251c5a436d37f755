"""The PettingZoo environment. Chance moves inside it, between the agents' steps."""

import json
import random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

from patamat.interpreter.abi.records import ONLOOKER
from patamat.interpreter.play.game import CHANCE, chance_index
from patamat.interpreter.research.episodes import Arena, Episode


def environment(arena: Arena) -> Any:
    return OrderEnforcingWrapper(Environment(arena))


class Environment(AECEnv):  # type: ignore[misc]
    render_mode = "ansi"

    def __init__(self, arena: Arena) -> None:
        super().__init__()
        self._arena, self._seeds = arena, random.Random()
        self.metadata = {"name": f"patamat_{arena.name}", "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = list(arena.seats)
        self.action_spaces = {seat: spaces.Discrete(arena.actions) for seat in arena.seats}
        vectors = spaces.Box(-np.inf, np.inf, (arena.features.size,), np.float32)  # it can be large, so seats share it
        self.observation_spaces = {
            seat: spaces.Dict(observation=vectors, action_mask=spaces.Box(0, 1, (arena.actions,), np.int8))
            for seat in arena.seats
        }

    @property
    def feature_names(self) -> list[str]:
        """What each number of an observation stands for."""
        return self._arena.features.names

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def action_to_string(self, action: int) -> str:
        return self._arena.move_of(action)

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """With no seed, it goes on to the next game of the last seed given."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self._seed = self._seeds.getrandbits(53) if seed is None else int(seed)
        self.agents = list(self.possible_agents)
        self.agent_selection, self._skip_agent_selection = self.agents[0], None
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive(self._arena.start())

    def step(self, action: int) -> None:
        if self._episode.actor is None:
            self._was_dead_step(action)
        else:
            self._arrive(self._episode.after(action))

    def _arrive(self, episode: Episode) -> None:
        while episode.actor == CHANCE:
            episode = episode.after(episode.actions()[chance_index(episode.state, self._seed)])
        self._episode = episode
        self.agent_selection = episode.actor or self.agent_selection
        self.terminations = dict.fromkeys(self.agents, episode.state.over)
        self.truncations = dict.fromkeys(self.agents, episode.is_cut_off)
        self.rewards = dict(zip(self.agents, episode.rewards(), strict=True))
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(self._arena.actions, np.int8)
        if agent == self._episode.actor:
            mask[self._episode.actions()] = 1
        observation = self._arena.observation(self._episode.state, self._arena.game._seat(agent))
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str:
        """What an onlooker sees, as JSON."""
        state = self._episode.state
        return json.dumps(state._game._observer.view(state._position, ONLOOKER), ensure_ascii=False)

    def close(self) -> None:
        """There is nothing to release."""
