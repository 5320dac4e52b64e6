"""Crystal Clans on the shelf: its bots, and self-play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cranium.agents.shelf.crystal_clans.greedy import at_random, favourite, rate
from cranium.agents.shelf.crystal_clans.search import SEEN, Scratch, play_move, rate_moves, search
from cranium.agents.shelf.game import ShelfGame, Solution
from cranium.agents.shelf.selfplay import STEP_LIMIT
from cranium.engine.arrays import Ints
from cranium.engine.jit import kernel
from cranium.engine.luck import game_key, word
from cranium.engine.shelf import CHANCE, Bot, Step
from cranium.engine.shelf.compiled import UNFINISHED, Record, below, clock, count
from cranium.engine.shelf.crystal_clans.cards import CLANS, STYLES
from cranium.engine.shelf.crystal_clans.moves import MOST_MOVES, PICK, pack
from cranium.engine.shelf.crystal_clans.odds import holds_style
from cranium.engine.shelf.crystal_clans.rules import KEYS, CrystalClans, shuffle
from cranium.engine.shelf.crystal_clans.state import HAND, NOBODY, OVER, PICKING, mover

RANDOM, GREEDY = -1, 0  # in place of a number of playouts
PLAYOUTS = 1000
_FIRST_KEY, _KEYS = KEYS.start, len(KEYS)


@dataclass(frozen=True)
class Chief(Bot):
    """Every bot picks its clan at random."""

    playouts: int = GREEDY

    def choose(self, rules: CrystalClans, state: Record, seat: int, luck: int) -> Step:
        moves, ratings = np.zeros((2, MOST_MOVES), np.int64)
        if self.playouts == RANDOM or state.phase == PICKING:
            return Step(seat, int(at_random(state, moves, luck)))
        if self.playouts == GREEDY:
            return Step(seat, int(favourite(moves, ratings, rate(state, moves, ratings), luck)))
        tree = Scratch.new()
        tree.states[SEEN] = state
        return Step(seat, search(tree, self.playouts, luck))


@kernel
def _play(
    states: Record,
    tree: Scratch,
    bots: tuple[int, int],
    clans: tuple[int, int],
    seed: int,
    games: tuple[int, int],
    tally: Ints,
    halt: Ints,
) -> None:
    for number in range(*games):
        key, first, second = game_key(seed, number), 0, 0  # each seat's moves so far
        states[1] = states[0]
        state = states[1]
        shuffle(state, _FIRST_KEY + below(word(key, clock(CHANCE, 0, 0)), _KEYS))
        while state.phase != OVER and 1 + first + second < STEP_LIMIT:
            if halt[0]:
                return
            seat = mover(state)
            luck = word(key, clock(seat, second if seat else first, 1))
            first, second = first + 1 - seat, second + seat
            if state.phase == PICKING and clans[seat] != NOBODY:
                move = pack(PICK, 0, clans[seat], 0)
            elif state.phase == PICKING or bots[seat] == RANDOM:
                move = at_random(state, tree.moves, luck)
            elif bots[seat] == GREEDY:
                found = rate_moves(state, tree.moves, tree.ratings)
                move = favourite(tree.moves, tree.ratings, found, luck)
            else:
                tree.states[SEEN] = state
                move = search(tree, bots[seat], luck)
            play_move(state, move)
        if state.phase == OVER:
            count(tally, 1 << state.winner, state.actions)
        else:
            tally[UNFINISHED] += 1


class CrystalClansGame(ShelfGame):
    title = "Crystal Clans"
    teaches = (
        "Muster a clan, outguess your rival in battle, and seize four crystals. "
        "Is any clan stronger than the rest?"
    )
    rules = CrystalClans
    bots = (
        Chief("random", "Picks any squad or action, and any way to use it.", RANDOM),
        Chief("greedy", "Heads for the crystals, and fights when it looks like winning.", GREEDY),
        Chief("master", f"Imagines {PLAYOUTS:,} deals of the cards that it cannot see.", PLAYOUTS),
    )
    usual = "greedy"

    def solve(self, *_: Any) -> Solution:
        return Solution(
            None,
            f"The chance that {HAND} fresh cards include each battle style. "
            "Win rates have no exact answer: simulate them.",
            {"clan": [clan.name for clan in CLANS]}
            | {
                name.lower(): [holds_style(clan.deck, style, HAND) for clan in CLANS]
                for style, name in enumerate(STYLES)
            },
        )

    def usual_games(self, bots: Sequence[Chief]) -> int:
        return 100 if any(bot.playouts > 0 for bot in bots) else super().usual_games(bots)

    def play_out(
        self,
        rules: Any,
        bots: Sequence[Any],
        seed: int,
        games: range,
        tally: Ints,
        halt: Ints,
        clans: tuple[int, int] = (NOBODY, NOBODY),
    ) -> None:
        states, playouts = np.repeat(rules.start(), 2), (bots[0].playouts, bots[1].playouts)
        _play(states, Scratch.new(), playouts, clans, seed, (games.start, games.stop), tally, halt)


GAME = CrystalClansGame()
