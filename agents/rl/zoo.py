"""The PettingZoo AEC environment: every team is an agent, and a step is a choice."""

from typing import Any, ClassVar

from pettingzoo import AECEnv

from cranium.agents.exact import ScenarioLike
from cranium.agents.rl import episodes
from cranium.agents.rl.observation import MASKS, Observer
from cranium.engine.bots.bot import OPTION_LISTS
from cranium.engine.game import Game
from cranium.engine.rules import NOBODY
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay.stepper import Stepper


class CraniumAEC(AECEnv):  # type: ignore[misc]
    """The winner's reward is 1, so a policy's value is its chance of winning."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "cranium_v0",
        "render_modes": episodes.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: ScenarioLike = "strangers",
        *,
        knows_rates: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._game = Stepper(Scenario.load(scenario))
        self._observer = Observer(self._game, knows_rates)
        self._seats = {f"team_{seat}": seat for seat in range(len(self._game.rates))}
        self.render_mode = episodes.checked_mode(render_mode)
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: episodes.action_space() for agent in self._seats}
        self.observation_spaces = {
            agent: episodes.observation_space(self._observer.size) for agent in self._seats
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        episodes.start(self._game, seed, options)
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._pass_on()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, game = self._seats[agent], self._game
        mask = MASKS[game.legal if seat == game.chooser else 0]
        return {"observation": self._observer.vector(seat), "action_mask": mask.copy()}

    def step(self, action: Any) -> None:
        game = self._game
        if action in OPTION_LISTS[game.legal]:
            game.choose(int(action))
            self._pass_on()
        elif self.agents and not game.legal:
            self._was_dead_step(action)
        else:
            raise episodes.illegal(action, game.legal)

    def render(self) -> str | None:
        return (
            episodes.picture(self._game.scenario, self._game.places) if self.render_mode else None
        )

    def close(self) -> None:
        """It holds nothing open, but PettingZoo asks for this beside `render`."""

    def to_game(self) -> Game:
        return self._game.to_game()

    def _pass_on(self) -> None:
        game = self._game
        self.agent_selection = agent = self.possible_agents[game.chooser]
        if game.chooser == NOBODY:
            self.truncations = dict.fromkeys(self.agents, True)
        elif not game.legal:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards[agent] = self._cumulative_rewards[agent] = 1.0


env = CraniumAEC  # PettingZoo's usual name; it checks its own actions, so it needs no wrappers
