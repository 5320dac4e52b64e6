"""Many Gymnasium environments in one compiled step. `gymnasium.make_vec` makes it."""

import secrets
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from cranium.agents.exact import ScenarioLike
from cranium.agents.registry import AgentsLike
from cranium.agents.rl import episodes
from cranium.engine import checks, luck
from cranium.engine.bots import observation
from cranium.engine.bots.observation import MASKS
from cranium.engine.errors import CraniumError, IllegalStepError
from cranium.engine.rules import NOBODY, OPTIONS
from cranium.engine.selfplay.steppers import BEGIN, WAIT, Steppers

MAX_ENVS = 65_536

Flags = NDArray[np.bool_]
Table = dict[str, Any]

_FIRST_LEGAL = MASKS.argmax(axis=1)


class CraniumVectorEnv(VectorEnv[Table, Any, Any]):
    """Plays the episodes that a `SyncVectorEnv` of `CraniumEnv`s with these settings would."""

    metadata = {"render_modes": episodes.RENDER_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        scenario: ScenarioLike = "strangers",
        rivals: AgentsLike = "greedy",
        team: int | str = 0,
        *,
        knows_rates: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = count = checks.whole("num_envs", num_envs, 1, MAX_ENVS, CraniumError)
        self.render_mode = episodes.checked_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        run, self.seat = episodes.table(scenario, rivals, team)
        self._steppers = Steppers(run, self.seat, count)
        self._size = observation.size(len(run.players), knows_rates)
        self.single_action_space = episodes.action_space()
        self.single_observation_space = episodes.observation_space(self._size)
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self._games = games = self._steppers.games
        games["seed"] = [secrets.randbelow(luck.MAX_SEED) for _ in range(count)]
        games["number"] = -1
        self._legal, self._started = np.zeros(count, np.int64), np.zeros(count, bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Table | None = None
    ) -> tuple[Table, Table]:
        """One seed gives the environments that seed, the next, and so on."""
        games, count, options = self._games, self.num_envs, options or {}
        which = np.asarray(options.get("reset_mask", np.ones(count, bool)))
        if which.shape != (count,) or which.dtype != bool:
            raise CraniumError(f"reset_mask: expected {count} booleans")
        if isinstance(seed, Integral):
            first = episodes.checked("seed", seed)
            super().reset(seed=first)
            seed = range(first, first + count)
        given: Any = [None] * count if seed is None else seed
        if not hasattr(given, "__len__") or len(given) != count:
            raise CraniumError(f"seed: expected a whole number, or a list of {count}")
        seeds = {at: episodes.checked("seed", s) for at, s in enumerate(given) if s is not None}
        number = episodes.checked("game", options["game"]) if "game" in options else None
        for at, own in seeds.items():
            if which[at]:
                games["seed"][at], games["number"][at] = own, -1
        if number is not None:
            games["number"][which] = number - 1
        self._advance(np.full(count, WAIT), which)
        self._started |= which
        return self._observations(), self._infos(which)

    def step(self, actions: ArrayLike) -> tuple[Table, NDArray[np.float64], Flags, Flags, Table]:
        games, actions, live = self._games, np.asarray(actions), self._legal != 0
        resets = self.autoreset_mode == AutoresetMode.NEXT_STEP
        if not (self._started if resets else live).all():
            raise episodes.illegal(None, 0)
        if actions.shape != live.shape or actions.dtype.kind not in "iu":
            raise IllegalStepError(f"actions: expected {len(live)} whole numbers")
        actions = np.where(live, actions.astype(np.int64), 0)
        if (wrong := (actions < 0) | (actions >= len(OPTIONS))).any():
            raise episodes.illegal(int(actions[wrong][0]), self._legal[wrong][0])
        if (masked := live & (self._legal >> actions & 1 == 0)).any():
            episodes.warn_of_mask()
            actions = np.where(masked, _FIRST_LEGAL[self._legal], actions)
        lost = games["legal"] == 0
        actions[lost], self._legal[lost] = WAIT, 0
        self._advance(actions, ~live)
        over = self._legal == 0
        rewards = 1.0 * (over & (games["winner"] == self.seat))
        truncated = over & (games["winner"] == NOBODY)
        found, infos = self._observations(), {"replaced": masked, "_replaced": live}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and over.any():
            infos = self._final(found, over, masked) | {"replaced": masked & ~over}
            infos["_replaced"] = ~over
            self._advance(np.full(len(over), WAIT), over)
            found = self._observations()
        return found, rewards, over & ~truncated, truncated, self._infos(self._started) | infos

    def action_masks(self) -> Flags:
        return MASKS[self._legal].astype(bool)

    def render(self) -> Any:
        scenario = self._steppers.run.scenario
        pictures = (episodes.picture(scenario, places) for places in self._games["places"].tolist())
        return tuple(pictures) if self.render_mode else None

    def _advance(self, options: NDArray[np.int64], begin: Flags) -> None:
        """An environment with no legal bits is between episodes."""
        self._games["number"] += begin
        options[begin] = BEGIN
        try:
            self._steppers.advance(options)
        except BaseException:  # some games have moved on, and some have not
            self._started[:] = self._legal[:] = False
            raise
        legal = self._games["legal"]
        self._legal = np.where(options == WAIT, self._legal, legal)
        self._legal[begin & (legal == 0)] = episodes.LOST_ALREADY

    def _observations(self) -> Table:
        vectors = self._steppers.observe(self._size)
        return {"observation": vectors, "action_mask": MASKS[self._legal]}

    def _infos(self, which: Flags) -> Table:
        return {"action_mask": MASKS[self._legal * which], "_action_mask": which.copy()}

    def _final(self, found: Table, over: Flags, masked: Flags) -> Table:
        """How episodes ended, where the same step begins the next."""
        last = np.full(len(over), None)
        for at in np.flatnonzero(over):
            last[at] = {key: rows[at] for key, rows in found.items()}
        info = self._infos(over) | {"replaced": masked & over, "_replaced": over}
        return {"final_obs": last, "_final_obs": over, "final_info": info, "_final_info": over}
