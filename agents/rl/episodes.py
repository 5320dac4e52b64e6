"""What the environments share: their spaces, their seeding and their text picture."""

import secrets
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from cranium.agents.exact import ScenarioLike
from cranium.agents.registry import AGENTS, AgentsLike
from cranium.agents.seating import among, rivals_of, seat_of
from cranium.agents.selfplay import set_up
from cranium.engine import checks, luck
from cranium.engine.bots.bot import OPTION_LISTS
from cranium.engine.errors import CraniumError, IllegalStepError, shown
from cranium.engine.rules import MOVE, OPTIONS
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay.run import Run
from cranium.engine.selfplay.stepper import Stepper

RENDER_MODES = ["ansi"]
# A game can be lost before the first choice. Skipping it would flatter every policy, and an episode
# needs a step, so it gets one with a single option.
LOST_ALREADY = 1 << MOVE


def table(scenario: ScenarioLike, rivals: AgentsLike, team: int | str) -> tuple[Run, int]:
    """The rivals, who take the team for `greedy`, and the team's seat."""
    scenario = Scenario.load(scenario)
    seat = seat_of(scenario, team)
    return set_up(scenario, among(rivals_of(scenario, rivals), seat, AGENTS["greedy"])), seat


def action_space() -> Any:
    return spaces.Discrete(len(OPTIONS))


def observation_space(size: int) -> spaces.Dict:
    vector = spaces.Box(0, 1, (size,), np.float32)
    return spaces.Dict(observation=vector, action_mask=spaces.Box(0, 1, (len(OPTIONS),), np.int8))


def start(game: Stepper, seed: int | None, options: Mapping[str, Any] | None) -> None:
    """A seed starts a run at game 0, and none goes on to its next game. `options` may name one."""
    if seed is not None:
        seed, number = checked("seed", seed), 0
    elif game.started:
        seed, number = game.seed, game.number + 1
    else:
        seed, number = secrets.randbelow(luck.MAX_SEED), 0
    if options and "game" in options:
        number = checked("game", options["game"])
    game.start(seed, number)


def checked(name: str, seed_or_game: Any) -> int:
    return checks.whole(name, seed_or_game, 0, luck.MAX_SEED, CraniumError)


def warn_of_mask() -> None:
    """Gymnasium's own checks, like many algorithms, pay no heed to masks."""
    warnings.warn("a masked action was replaced by the first legal one", stacklevel=3)


def illegal(action: object, legal: int) -> IllegalStepError:
    if not legal:
        return IllegalStepError("no game is under way; call reset")
    options = ", ".join(f"{option} ({OPTIONS[option].label})" for option in OPTION_LISTS[legal])
    return IllegalStepError(f"action {shown(action)} is not among the options {options}")


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise CraniumError(f"render_mode: expected 'ansi' or None, not {shown(render_mode)}")
    return render_mode


def picture(scenario: Scenario, places: Sequence[int]) -> str:
    """A line a team: `@` is its piece and `o` a Planet."""
    board, lines = scenario.board, []
    for name, place in zip(scenario.names, places, strict=False):
        track = ("@" if s == place else ".o"[s in board.planets] for s in range(board.spaces))
        central = f"[@ {len(board.cards(place))}/4]" if place >= board.spaces else "[     ]"
        lines.append(f"{''.join(track)}{central} {name}")
    return "\n".join(lines)
