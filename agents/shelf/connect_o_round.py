"""Bots for Connect-O-Round, by how far they look. Work is counted in positions, not seconds, so a
bot plays the same game on any machine.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from threading import Event

import numpy as np

from cranium.agents.shelf.game import VERDICTS, Progress, ShelfGame, Solution
from cranium.engine.arrays import Ints
from cranium.engine.jit import kernel, shared
from cranium.engine.luck import game_key, word
from cranium.engine.shelf import Bot, Step
from cranium.engine.shelf.compiled import clock, count, lowest, pick, size
from cranium.engine.shelf.connect_o_round.rules import (
    ConnectORound,
    Shape,
    Tower,
    dropped,
    is_over,
    landings,
    winning_seats,
)
from cranium.engine.shelf.connect_o_round.search import Scratch
from cranium.engine.shelf.connect_o_round.values import SCORE, TO_THE_END, solve, weigh

NODES = 3_000_000  # for one move: a fraction of a second


@shared
def _best(shape: Shape, scratch: Scratch, found: Ints, mine: int, taken: int, depth: int) -> int:
    """The landings with the highest score, looking `depth` moves ahead."""
    moves = landings(shape, taken)
    if not depth:
        return moves
    weigh(shape, scratch, mine, taken, depth, NODES, found)
    best, highest = 0, -(2**31)
    while moves:
        space = lowest(moves)
        moves &= moves - 1
        score = found[space // shape.height, SCORE]
        if score > highest:
            best, highest = 0, score
        if score == highest:
            best |= 1 << space
    return best


@dataclass(frozen=True)
class Searcher(Bot):
    depth: int = 0

    def scratch(self, rules: ConnectORound, halt: Ints) -> Scratch:
        return Scratch.of(rules, min(6 + self.depth, 19), halt)

    def choose(self, rules: ConnectORound, state: Tower, seat: int, luck: int) -> Step:
        scratch = self.scratch(rules, np.zeros(1, np.int64))
        found = np.zeros((rules.columns, 2), np.int64)
        best = _best(rules.shape, scratch, found, *state, self.depth)
        return Step(seat, pick(best, luck, rules.columns) // rules.shape.height)


@kernel
def _play(
    shape: Shape,
    bots: tuple[tuple[Scratch, int], ...],
    found: Ints,
    seed: int,
    games: tuple[int, int],
    tally: Ints,
) -> None:
    for number in range(*games):
        key = game_key(seed, number)
        mine = taken = moves = 0
        while not is_over(shape, mine, taken):
            scratch, depth = bots[moves % 2]
            best = _best(shape, scratch, found, mine, taken, depth)
            luck = word(key, clock(moves % 2, moves // 2, 0))
            mine, taken = dropped(mine, taken, pick(best, luck, shape.columns))
            moves += 1
        count(tally, winning_seats(shape, mine, taken), size(taken))


class ConnectORoundGame(ShelfGame):
    title = "Connect-O-Round"
    teaches = (
        "Drop four in a line on a tower, and sneak the last one round the back. "
        "Does that twist change who should win?"
    )
    rules = ConnectORound
    bots = (
        Searcher("random", "Drops a token in any column with room."),
        Searcher("novice", "Sees a win, and a threat to block.", 1),
        Searcher("sharp", "Looks four moves ahead.", 4),
        Searcher("expert", "Looks eight moves ahead.", 8),
        Searcher(
            "master", f"Searches {NODES:,} positions, and plays endings perfectly.", TO_THE_END
        ),
    )
    usual = "random"

    def solve(
        self, rules: ConnectORound, seed: int, progress: Progress, cancel: Event | None
    ) -> Solution:
        value, nodes = solve(rules, progress, cancel)
        facts = asdict(rules) | {"lines": len(rules.lines), "positions_searched": nodes}
        tower = f"{'wrapped' if rules.wrap else 'flat'} {rules.columns}x{rules.rows} tower"
        return Solution(
            value,
            f"With perfect play on a {tower}, {VERDICTS[value]}.",
            {name: [fact] for name, fact in (facts | {"value": value}).items()},
            facts,
        )

    def play_out(
        self,
        rules: ConnectORound,
        bots: Sequence[Searcher],
        seed: int,
        games: range,
        tally: Ints,
        halt: Ints,
    ) -> None:
        seated = tuple((bot.scratch(rules, halt), bot.depth) for bot in bots)
        found = np.zeros((rules.columns, 2), np.int64)
        _play(rules.shape, seated, found, seed, (games.start, games.stop), tally)


GAME = ConnectORoundGame()
