"""A rough forecast of the regret that a learner has still to come, before the Finale.

The bound is true whatever this says. The better the forecast, the tighter the bound, so its
constants were fitted to make the bound's paths vary least in `strangers`.
"""

from collections.abc import Sequence

import numpy as np

from cranium.agents.learning.worlds import Worlds
from cranium.engine.arrays import Floats
from cranium.engine.rules import MAIN, ORDINARY, PLANET, RALLY, Position

_SCALE, _FADING = 0.87, 0.012  # it will know more at later wilds, which so count for less
_SOFTNESS, _SOFT_TURNS = 0.3, 10  # and it may yet change its favourite
# A team that is ahead must dawdle for the game to be close, and so has more wilds that matter.
_LEAN, _LEVEL = (0.25, 0.58), (1.0, 0.98)  # by whose turn it is
_RALLIES_A_PLANET = 1.1


class Forecast:
    """`turns_left` is a typical team's, by place."""

    def __init__(self, worlds: Worlds, turns_left: Floats) -> None:
        self._worlds, board, timer = worlds, worlds.board, worlds.scenario.timer
        lights = range(len(timer.lights) + 1)  # none, on a Planet
        self._losses = np.concatenate([self._turns_lost(count) for count in lights])
        planets = np.array([sum(p >= at for p in board.planets) for at in range(board.spaces)])
        rallies = _RALLIES_A_PLANET * planets
        spins = (turns_left[: board.spaces] - turns_left[board.spaces] - rallies).clip(0.1)
        turns = np.column_stack([rallies, np.outer(spins, timer.light_odds[: len(lights) - 1])])
        self._wilds = _SCALE * timer.wild * turns / (1 + _FADING * spins[:, None])
        self._softness = _SOFTNESS * np.sqrt(spins / (spins + _SOFT_TURNS))

    def __call__(self, beliefs: Sequence[Floats] | Floats, positions: Sequence[Position]) -> Floats:
        """For each position and its row of weights on the worlds, times the sum of that row."""
        worlds, spaces = self._worlds, self._worlds.board.spaces
        stakes = np.empty((len(positions), worlds.count), np.float32)
        for row, position in enumerate(positions):
            lean, level = _LEAN[position.team], _LEVEL[position.team]
            np.multiply(beliefs[row], worlds.turn_value(position.places), out=stakes[row])
            stakes[row] *= lean * worlds.value(position) + (level - lean / 2)
        places = np.array([position.places[0] for position in positions])
        on_track = places.clip(max=spaces - 1)
        losses = (stakes @ self._losses.T).reshape(len(stakes), -1, 4).astype(float)
        least = losses.min(axis=2)
        softness = self._softness[on_track, None] * np.abs(least) + 1e-12
        ties = np.exp((least[..., None] - losses) / softness[..., None]).sum(axis=2)
        ahead = np.vecdot(self._wilds[on_track], least - softness * np.log(ties))
        return np.asarray(ahead * (places < spaces))

    def _turns_lost(self, lights: int) -> Floats:
        """By character: the usual regret of picking it, in turns, and more for a slow team."""
        worlds, board = self._worlds, self._worlds.board
        ground, deck = (ORDINARY, MAIN) if lights else (PLANET, RALLY)
        lost, turns = np.zeros((4, worlds.count)), np.full(worlds.count, 1e-9)
        for mine in (at for at in range(board.spaces) if board.grounds[at] == ground):
            for theirs in range(0, board.spaces, 1 + board.spaces // 10):
                lost += worlds.regrets(Position((mine, theirs), 0), lights)
                turns += np.abs(worlds.turn_value((mine, theirs)))
        speed = 1.001 - worlds.odds[0, deck, :, 0].mean(axis=0) ** (1 if lights else 1 / 3)
        return np.asarray((lost / turns * speed.mean() / speed).astype(np.float32))
