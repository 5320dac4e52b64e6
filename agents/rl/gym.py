"""The Gymnasium environment: one team against bots. Importing this registers `Cranium-v0`."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cranium.agents.exact import ScenarioLike
from cranium.agents.registry import AgentsLike
from cranium.agents.rl import episodes
from cranium.agents.rl.observation import MASKS, Observer
from cranium.engine.bots.bot import OPTION_LISTS
from cranium.engine.game import Game
from cranium.engine.rules import NOBODY
from cranium.engine.selfplay.stepper import Stepper

Observation = dict[str, Any]


class CraniumEnv(gymnasium.Env[Observation, int]):
    """A win's reward is 1. `rivals` is one agent for all the other teams, or one for each."""

    metadata = {"render_modes": episodes.RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        scenario: ScenarioLike = "strangers",
        rivals: AgentsLike = "greedy",
        team: int | str = 0,
        *,
        knows_rates: bool = False,
        render_mode: str | None = None,
    ) -> None:
        run, self.seat = episodes.table(scenario, rivals, team)
        players = dict(enumerate(run.players))
        del players[self.seat]
        self._game = Stepper(run.scenario, players)
        self._observer = Observer(self._game, knows_rates)
        self._legal = 0
        self.render_mode = episodes.checked_mode(render_mode)
        self.action_space = episodes.action_space()
        self.observation_space = episodes.observation_space(self._observer.size)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        episodes.start(self._game, seed, options)
        super().reset(seed=seed)
        self._legal = self._game.legal or episodes.LOST_ALREADY
        return self._observation(), {"action_mask": MASKS[self._legal].copy()}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game, options = self._game, OPTION_LISTS[self._legal]
        if not options or action not in range(len(MASKS[0])):
            raise episodes.illegal(action, self._legal)
        if masked := action not in options:
            episodes.warn_of_mask()
        if game.legal:
            game.choose(options[0] if masked else int(action))
        self._legal = game.legal
        over, unfinished = not game.legal, game.chooser == NOBODY
        reward = float(over and game.chooser == self.seat)
        info = {"action_mask": MASKS[self._legal].copy(), "replaced": masked}
        return self._observation(), reward, over and not unfinished, unfinished, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that Stable-Baselines3's MaskablePPO looks for."""
        return np.array(MASKS[self._legal], bool)

    def render(self) -> Any:
        return (
            episodes.picture(self._game.scenario, self._game.places) if self.render_mode else None
        )

    def to_game(self) -> Game:
        return self._game.to_game()

    def _observation(self) -> Observation:
        vector = self._observer.vector(self.seat)
        return {"observation": vector, "action_mask": MASKS[self._legal].copy()}


gymnasium.register(
    "Cranium-v0",
    f"{__name__}:CraniumEnv",
    vector_entry_point=f"{__package__}.vector:CraniumVectorEnv",
)
