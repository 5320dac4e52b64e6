"""Bots for Super Jacks. A bot is its chance of a catch for each size of handful."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cranium.agents.shelf.game import ShelfGame, Solution
from cranium.engine import checks
from cranium.engine.arrays import Floats, Ints
from cranium.engine.errors import CraniumError, shown
from cranium.engine.jit import kernel, shared
from cranium.engine.luck import fraction, game_key, word
from cranium.engine.shelf import Bot, Step
from cranium.engine.shelf.compiled import Record, clock, count
from cranium.engine.shelf.super_jacks.chain import clearing, odds, turns_alone
from cranium.engine.shelf.super_jacks.rules import LEVELS, SuperJacks, handful, is_over, toss

LEAST_CHANCE = 1e-6
MOST_TURNS = 10_000  # expected of the quickest player, for self-play


@shared
def _catches(skill: Any, state: Record, luck: int) -> bool:
    return bool(fraction(luck) < skill[handful(state.levels[state.turn], state.down) - 1])


@dataclass(frozen=True)
class Tosser(Bot):
    skill: tuple[float, ...] = (1.0,) * LEVELS

    @classmethod
    def of(cls, name: str, skill: tuple[float, ...]) -> "Tosser":
        about = f"Catches {skill[0]:.0%} of tosses with one jack, and {skill[-1]:.0%} with five."
        return cls(name, about, skill)

    def choose(self, rules: SuperJacks, state: Record, seat: int, luck: int) -> Step:
        return Step(seat, int(_catches(self.skill, state, luck)))


@kernel
def _play(
    states: Record, skills: Floats, seed: int, first: int, stop: int, tally: Ints, tosses: Ints
) -> None:
    for number in range(first, stop):
        key = game_key(seed, number)
        states[1], tosses[:] = states[0], 0
        state = states[1]
        while not is_over(state):
            seat = state.turn
            luck = word(key, clock(seat, tosses[seat], 0))
            toss(state, len(skills), _catches(skills[seat], state, luck))
            tosses[seat] += 1
        count(tally, 1 << state.turn, state.turns)


class SuperJacksGame(ShelfGame):
    title = "Super Jacks"
    teaches = (
        "Toss, grab, catch! Scoop up bigger and bigger handfuls before the ball lands. "
        "How much does going first help?"
    )
    rules = SuperJacks
    bots = (
        Tosser.of("clumsy", (0.88, 0.8, 0.72, 0.62, 0.5)),
        Tosser.of("steady", (0.94, 0.89, 0.83, 0.75, 0.65)),
        Tosser.of("nimble", (0.97, 0.94, 0.91, 0.86, 0.8)),
        Tosser.of("champion", (0.99, 0.98, 0.97, 0.95, 0.93)),
    )
    usual = "steady"

    def bot(self, name: str) -> Bot:
        """Also a skill of your own: `0.9`, or `0.95/0.9/0.85/0.8/0.7` by size of handful."""
        try:
            chances = [float(part) for part in name.split("/")]
        except ValueError:
            return super().bot(name)
        if len(chances) not in (1, LEVELS):
            raise CraniumError(f"skill {shown(name)}: expected 1 or {LEVELS} chances")
        for chance in chances:
            checks.number("the chance of a catch", chance, LEAST_CHANCE, 1, CraniumError)
        return Tosser.of(name, tuple(chances * (LEVELS // len(chances))))

    def solve(self, rules: SuperJacks, *_: Any) -> Solution:
        return self.match_up(rules, [self.bot(self.usual)] * rules.seats)

    def match_up(self, rules: SuperJacks, bots: Sequence[Any]) -> Solution:
        wins, turns = odds([bot.skill for bot in bots], rules.start())
        clears = {
            f"clears_level_{level}": [clearing(bot.skill, level) for bot in bots]
            for level in range(1, LEVELS + 1)
        }
        return Solution(
            None,
            f"The first player wins {wins[0]:.2%} of games, in {turns:,.2f} turns on average.",
            {"agent": [bot.name for bot in bots], "wins": wins} | clears,
            {"win_probability": wins, "expected_turns": turns},
        )

    def play_out(
        self, rules: Any, bots: Sequence[Tosser], seed: int, games: range, tally: Ints, halt: Ints
    ) -> None:
        if min(turns_alone(bot.skill) for bot in bots) > MOST_TURNS:
            raise CraniumError(f"these players need over {MOST_TURNS:,} turns each; solve instead")
        states, skills = np.repeat(rules.start(), 2), np.array([bot.skill for bot in bots])
        _play(states, skills, seed, games.start, games.stop, tally, np.zeros(len(bots), np.int64))

    def exact(self, rules: SuperJacks, bots: Sequence[Tosser]) -> list[float]:
        return odds([bot.skill for bot in bots], rules.start())[0]


GAME = SuperJacksGame()
