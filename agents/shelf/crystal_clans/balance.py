"""How evenly the clans are matched, by self-play."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, permutations
from threading import Event

import numpy as np

from cranium.agents.shelf.crystal_clans import GAME
from cranium.agents.shelf.selfplay import MAX_GAMES
from cranium.engine import checks, luck, pool
from cranium.engine.arrays import Ints
from cranium.engine.errors import CraniumError
from cranium.engine.estimate import Estimate, proportion
from cranium.engine.shelf.compiled import RESULTS
from cranium.engine.shelf.crystal_clans.cards import CLANS

_ORDERS = list(permutations(range(len(CLANS)), 2))


@dataclass(frozen=True, eq=False)
class Balance:
    """The first rounds of a run: fewer than `planned` while it is under way, or if cancelled."""

    wins: Ints = field(repr=False)  # by the first player's clan, the second's, and the winning seat
    rounds: int
    planned: int

    @property
    def pairings(self) -> dict[tuple[str, str], Estimate]:
        """`pairings["Gale", "Moss"]` is how often Gale beats Moss."""
        beat = self.wins[:, :, 0] + self.wins[:, :, 1].T
        return {
            (CLANS[one].name, CLANS[other].name): _rate(beat[one, other], beat[other, one])
            for one, other in combinations(range(len(CLANS)), 2)
        }

    @property
    def first_player(self) -> Estimate:
        return _rate(*self.wins.sum(axis=(0, 1)))


def balance(
    agent: str = "greedy",
    rounds: int = 5000,
    *,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[Balance], None] = lambda _: None,
    cancel: Event | None = None,
) -> Balance:
    """In a round, each clan goes first once against each other. That bot plays both sides."""
    (rules, bots), cores = GAME.set_up(agent, {}), pool.thread_count(threads)
    rounds = checks.whole("rounds", rounds, 1, MAX_GAMES, CraniumError)
    seed = checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError)
    halt = np.zeros(1, np.int64)

    def chunk(first: int, length: int) -> Balance:
        tallies = np.zeros((len(CLANS), len(CLANS), RESULTS + 4), np.int64)
        for index, clans in enumerate(_ORDERS):
            start = index * MAX_GAMES + first  # no two games share their luck
            games = range(start, start + length)
            GAME.play_out(rules, bots, seed, games, tallies[clans], halt, clans)
        return Balance(tallies[:, :, RESULTS + 1 : RESULTS + 3], length, rounds)

    total = chunk(0, 0)
    for more in pool.in_chunks(chunk, range(rounds), cores, cancel, partial(halt.fill, 1)):
        total = Balance(total.wins + more.wins, total.rounds + more.rounds, rounds)
        progress(total)
    return total


def _rate(won: int, lost: int) -> Estimate:
    games = int(won + lost)
    return proportion(int(won) / max(games, 1), games)
