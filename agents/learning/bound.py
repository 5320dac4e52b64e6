"""`headroom`: how much any learner could gain on `bayes`, in one game against `greedy`.

A learner wins as often as `optimal`, less the regrets of its choices. So a floor under those is a
ceiling on its wins. The floor is an information relaxation (Brown, Smith and Sun, 2010): an
imagined learner is given four things, each of which can only help it.

1. A list of possible worlds, drawn from the population, with the true one among them. Its beliefs
   are then exact, from all that it sees: every card, every Club race, and the rival's picks.
2. The character that the rival favours. That leaves a quarter of the list to work on.
3. Perfect play in the Finale.
4. All the luck to come, so that its best choices can be found by search.

The last would be far too much, so it pays for its luck: whenever chance lowers the regret that is
forecast, it is charged the difference, and the other way round. For a learner that cannot see
ahead the charges average 0. `bayes` meets the same luck, and the answer is the mean difference.

The search keeps the `width` most promising lines of play. It must be wide enough that a wider one
finds nothing better, or else the answer is too low.
"""

import gc
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import accumulate, compress
from typing import NamedTuple

import numpy as np

from cranium.agents.bots.bayes import Bayes
from cranium.agents.exact import ScenarioLike
from cranium.agents.learning.forecast import Forecast
from cranium.agents.learning.worlds import End, Worlds, rivals_picks
from cranium.engine import checks, estimate, luck, rules
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import UNKNOWN_RATES, Briefing, Seen, View
from cranium.engine.errors import CraniumError
from cranium.engine.estimate import Estimate
from cranium.engine.rules import CENTRAL, MOVE, ORDINARY, STAY, STAY_CHOICE, Position
from cranium.engine.scenario import Scenario

_LIGHTS, _FACE, _PICK, _CARD, _TIES = range(5)  # what a turn needs luck for


def headroom(
    scenario: ScenarioLike,
    games: int = 1000,
    *,
    worlds: int = 24_000,
    width: int = 16,
    seed: int = 0,
) -> Estimate:
    """The most that a learner in the first of two seats could add to the win chance of `bayes`.

    More `worlds` make it tighter, and each takes a solve. The interval is for the luck of `games`.
    """
    scenario = Scenario.load(scenario)
    if len(scenario.teams) != 2:
        raise CraniumError("the bound on learners is for two teams")
    for name, count in {"games": games, "worlds": worlds, "width": width}.items():
        checks.whole(name, count, 1, 1_000_000, CraniumError)
    possible = [scenario.drawn(seed, number) for number in range(worlds)]
    gaps = np.array([bayes - floor for bayes, floor in regrets(possible, games, width, seed)])
    return estimate.mean(gaps.sum(), gaps @ gaps, games, 0, 1)


def regrets(
    possible: Sequence[Scenario], games: int, width: int, seed: int
) -> Iterator[tuple[float, float]]:
    """For each game: the regret of `bayes`, and the least that could be had, charges included."""
    dice, bayes = np.random.default_rng(seed), Bayes()
    bayes.start(Briefing.of(possible[0], 0))
    favourites = np.array([rivals_picks(world)[0] for world in possible])
    for favourite, count in enumerate(np.bincount(dice.choice(favourites, games))):
        if count:
            worlds = Worlds([*compress(possible, favourites == favourite)])
            forecast = Forecast(worlds, bayes.turns_left)
            for _ in range(count):
                game = _Foreseen(worlds, forecast, dice.spawn(1)[0])
                own = game.regret_of(deepcopy(bayes))
                yield own, min(game.least_regret(width), own)
            del worlds, forecast, game
            gc.collect()  # their tables are large, and their caches refer back to them


class _Line(NamedTuple):
    """A line of play."""

    position: Position
    belief: Floats  # the chance of each world
    clock: int = 0
    regret: float = 0.0  # so far, with the charges
    ahead: float = 0.0  # the forecast
    seen: tuple[Seen, ...] = ()  # since its last choice
    pick: int | None = None  # of the character, for the turn that is about to be played


class _Choice(NamedTuple):
    view: View
    seen: tuple[Seen, ...]
    lines: dict[int, _Line]  # by option


class _Foreseen:
    """One game whose luck is fixed, whatever is chosen."""

    def __init__(self, worlds: Worlds, forecast: Forecast, dice: np.random.Generator) -> None:
        self._worlds, self._forecast, self._timer = worlds, forecast, worlds.scenario.timer
        starter = int(dice.choice(worlds.scenario.starters))
        evenly = np.full_like(worlds.value(Position((0, 0), starter)), 1 / worlds.count)
        self._start, self._key = _Line(Position((0, 0), starter), evenly), int(dice.integers(2**62))
        self._light_odds = dict(enumerate(self._timer.light_odds[: len(self._timer.lights)], 1))

    def regret_of(self, bot: Bayes) -> float:
        reached = self._play(self._start, self._worlds.board.won)
        while isinstance(reached, _Choice):
            for turn in reached.seen:
                bot.observe(turn)
            reached = self._play(reached.lines[bot.choose(reached.view)], self._worlds.board.won)
        return reached

    def least_regret(self, width: int) -> float:
        lines, least = [self._start], np.inf
        while lines:
            reached = [self._play(line, self._worlds.board.spaces) for line in lines]
            least = min([least, *(end for end in reached if not isinstance(end, _Choice))])
            lines = [n for one in reached if isinstance(one, _Choice) for n in one.lines.values()]
            lines = sorted(lines, key=lambda line: line.regret + line.ahead)[:width]
        return least

    def _play(self, line: _Line, last_place: int) -> _Choice | float:
        """On to the learner's next choice, or else to the end or that place, for its regret."""
        worlds, board, wild = self._worlds, self._worlds.board, self._timer.wild
        while line.position.places[0] < last_place and line.position.places[1] < board.won:
            places, team = line.position
            ground = board.grounds[places[team]]
            odds = self._light_odds if ground == ORDINARY else {0: 1.0}
            lights = [*odds][self._draw([*odds.values()], line, _LIGHTS)]
            character = face = self._draw([*[(1 - wild) / 4] * 4, wild], line, _FACE)
            picks = rules.has_pick(face, ground)
            if line.pick is not None:
                character, odds = line.pick, {lights: 1.0}  # it has seen the lights
            elif team == 0:
                if ground != CENTRAL:
                    line = self._charged_for_spin(line, odds, lights if picks else None)
                if picks:
                    lines = {c: line._replace(pick=c, seen=()) for c in worlds.options(places[0])}
                    costs = worlds.regrets(line.position, lights)
                    return self._choice(line, rules.pick_kind(ground), lights, lines, costs)
            elif picks:
                character, line = self._rivals_pick(line)
            end, before = self._card(line, character, lights, odds)
            turn = Seen(
                team, ground, character, rules.spun_wild(face, ground), lights, end.result, False
            )
            line = before._replace(position=end.position, seen=(*before.seen, turn))
            if end.may_stay:
                stayed = before._replace(seen=(turn._replace(stayed=True),))
                worth = np.array([worlds.value(line.position), worlds.value(stayed.position)])
                lines = {MOVE: line._replace(seen=(turn,)), STAY: stayed}
                return self._choice(before, STAY_CHOICE, lights, lines, worth.max(axis=0) - worth)
        return line.regret

    def _choice(
        self, line: _Line, kind: int, lights: int, lines: dict[int, _Line], costs: Floats
    ) -> _Choice:
        """`costs` is each option's regret in each world."""
        (places, team), chance = line.position, self._luck(line, _TIES)
        ground = self._worlds.board.grounds[places[0]]
        view = View(kind, (*lines,), 0, team, places, ground, lights, chance, UNKNOWN_RATES)
        for option, cost in zip(view.options, (costs @ line.belief).tolist(), strict=True):
            lines[option] = lines[option]._replace(regret=line.regret + cost)
        return _Choice(view, line.seen, lines)

    def _charged_for_spin(self, line: _Line, odds: dict[int, float], lights: int | None) -> _Line:
        """The least regret that a spin brings on average, less that of this one."""
        least = {n: (self._worlds.regrets(line.position, n) @ line.belief).min() for n in odds}
        charge = sum((self._timer.wild * odds[n] - (n == lights)) * float(least[n]) for n in odds)
        return line._replace(regret=line.regret + charge)

    def _rivals_pick(self, line: _Line) -> tuple[int, _Line]:
        picks = self._worlds.picks[line.position.places[1]]
        beliefs = line.belief * (picks == np.arange(4)[:, None])
        at = self._draw(beliefs.sum(axis=1).tolist(), line, _PICK)
        ahead = self._forecast(beliefs, [line.position] * 4)
        return at, _charged(line, beliefs[at], ahead[at], ahead.sum())

    def _card(
        self, line: _Line, character: int, lights: int, light_odds: dict[int, float]
    ) -> tuple[End, _Line]:
        """How it goes. The line is charged for the luck of the lights too, and has yet to move."""
        worlds, (places, team) = self._worlds, line.position
        deck = rules.deck_for(worlds.board.grounds[places[team]])
        ends = worlds.ends(line.position, character, lights)
        beliefs = line.belief * worlds.odds[team, deck, character, [end.result for end in ends]]
        at = self._draw(beliefs.sum(axis=1).tolist(), line, _CARD)
        shares = defaultdict[tuple[int, Position], float](float)
        for count, chance in light_odds.items():
            for row, end in enumerate(worlds.ends(line.position, character, count)):
                shares[row, end.position] += chance
        ahead = self._forecast([beliefs[row] for row, _ in shares], [to for _, to in shares])
        drawn = ahead[[*shares].index((at, ends[at].position))]
        line = _charged(line, beliefs[at], drawn, float(ahead @ [*shares.values()]))
        return ends[at], line._replace(clock=luck.tick(line.clock, ends[at].again), pick=None)

    def _luck(self, line: _Line, purpose: int) -> float:
        return luck.fraction(luck.word(luck.word(self._key, line.clock), purpose))

    def _draw(self, chances: list[float], line: _Line, purpose: int) -> int:
        edges = [*accumulate(chances)]
        return bisect_right(edges, self._luck(line, purpose) * edges[-1])


def _charged(line: _Line, belief: Floats, ahead: float, expected: float) -> _Line:
    """After a draw. `belief` and `ahead` come multiplied by its chance."""
    chance = float(belief.sum())
    ahead /= chance
    return line._replace(belief=belief / chance, regret=line.regret + expected - ahead, ahead=ahead)
