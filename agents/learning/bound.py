"""`headroom`: how much any learner could gain on `bayes`, in one game against `greedy`.

A learner wins as often as `optimal`, less the regrets of its choices. So a floor under those is a
ceiling on its wins. The floor is an information relaxation (Brown, Smith and Sun, 2010): an
imagined learner is given three things, each of which can only help it.

1. A list of possible worlds, drawn from the population, with the true one among them. Its beliefs
   are then exact, from all that it sees: every card, every Club race, and the rival's picks.
2. The character that the rival favours. That leaves a quarter of the list to work on.
3. The true world and all the luck to come, so that its best choices can be found by search.

The last would be far too much, so its regrets are those that its beliefs expect, and it pays for
its luck: whenever chance lowers the regret that is forecast, it is charged the difference, and the
other way round. For a learner that cannot see ahead the charges average 0. `bayes` meets the same
luck, and the answer is the mean difference.

The search keeps the `width` most promising lines of play. It must be wide enough that a wider one
finds nothing better, or else the answer is too low.
"""

import gc
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from cranium.agents.bots.bayes import Bayes
from cranium.agents.exact import ScenarioLike
from cranium.agents.learning.forecast import Forecast, stakes_in
from cranium.agents.learning.worlds import NO_SWAP, End, Solved, Swap, Worlds, swaps
from cranium.engine import checks, estimate, luck, rules
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import UNKNOWN_RATES, Briefing, Seen, View
from cranium.engine.errors import CraniumError
from cranium.engine.estimate import Estimate
from cranium.engine.rules import CENTRAL, MOVE, RESULTS, STAY, STAY_CHOICE, Position
from cranium.engine.scenario import Scenario

_LIGHTS, _FACE, _CARD, _TIES, _FINALE = range(5)  # what a turn needs luck for
_WIDER = 8

_Spins = dict[tuple[int, int], float]  # a weight for each character and number of lights
_Step = tuple[int, Position]  # a row of some odds, and where it leads


def headroom(
    scenario: ScenarioLike,
    games: int = 1000,
    *,
    worlds: int = 12_000,
    width: int = 8,
    seed: int = 0,
) -> Estimate:
    """The most that a learner in the first of two seats could add to the win chance of `bayes`.

    More `worlds` make it tighter. Each takes a solve, and gives the list up to eight entries. The
    interval is for the luck of `games`.
    """
    scenario = Scenario.load(scenario)
    if len(scenario.teams) != 2:
        raise CraniumError("the bound on learners is for two teams")
    for name, count in {"games": games, "worlds": worlds, "width": width}.items():
        checks.whole(name, count, 1, 1_000_000, CraniumError)
    solved = Solved([scenario.drawn(seed, number) for number in range(worlds)])
    gaps = np.subtract(*np.array([*regrets(solved, swaps(scenario), games, width, seed)]).T)
    return estimate.mean(gaps.sum(), gaps @ gaps, games, 0, 1)


def regrets(
    solved: Solved, alike: Sequence[Swap], games: int, width: int, seed: int
) -> Iterator[tuple[float, float]]:
    """For each game: the regret of `bayes`, and the least that could be had, charges included."""
    dice, bayes = np.random.default_rng(seed), Bayes()
    bayes.start(Briefing.of(solved.scenario, 0))
    stakes = stakes_in(Worlds(solved, [NO_SWAP], None))
    favourites = [np.argsort(theirs)[solved.picks[0]] for _, theirs in alike]
    for favourite, count in enumerate(np.bincount(dice.choice(np.ravel(favourites), games))):
        if count:
            worlds = Worlds(solved, alike, favourite)
            forecast = Forecast(worlds, stakes, bayes.turns_left)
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
    route: tuple[int, ...] = ()  # its choices on the track
    finale: tuple[int, ...] = ()  # its picks there, sorted


class _Choice(NamedTuple):
    view: View
    seen: tuple[Seen, ...]
    lines: dict[int, _Line]  # by option


class _Foreseen:
    """One game whose world and luck are fixed, whatever is chosen.

    Luck goes by the clock, but a Finale deck's by how often it was tried. So the same picks in
    another order come to the same thing, and the search has little to gain from its foresight.
    """

    def __init__(self, worlds: Worlds, forecast: Forecast, dice: np.random.Generator) -> None:
        self._worlds, self._forecast, self._timer = worlds, forecast, worlds.scenario.timer
        starter = int(dice.choice(worlds.scenario.starters))
        evenly = np.full_like(worlds.value(Position((0, 0), starter)), 1 / worlds.count)
        self._start, self._key = _Line(Position((0, 0), starter), evenly), int(dice.integers(2**62))
        self._world = dice.integers(worlds.count)

    def regret_of(self, bot: Bayes) -> float:
        reached = self._play(self._start)
        while isinstance(reached, _Choice):
            for turn in reached.seen:
                bot.observe(turn)
            reached = self._play(reached.lines[bot.choose(reached.view)])
        return reached

    def least_regret(self, width: int) -> float:
        """Lines wait for each other at the Finale. It keeps more there, as most cost little."""
        reached, least = [self._play(self._start)], np.inf
        while reached:
            least = min([least, *(end for end in reached if not isinstance(end, _Choice))])
            choices = [one for one in reached if isinstance(one, _Choice)]
            on_track = [one for one in choices if one.view.ground != CENTRAL]
            lines = [line for one in on_track or choices for line in one.lines.values()]
            lines.sort(key=lambda line: line.regret + line.ahead)
            best = {(line.route, line.finale, line.pick): line for line in reversed(lines)}
            lines = [line for line in lines if best[line.route, line.finale, line.pick] is line]
            reached = [self._play(line) for line in lines[: width * (1 if on_track else _WIDER)]]
            reached += [one for one in choices if on_track and one.view.ground == CENTRAL]
        return least

    def _play(self, line: _Line) -> _Choice | float:
        """On to the learner's next choice, or else to the end, for its regret."""
        worlds, board, wild = self._worlds, self._worlds.board, self._timer.wild
        while worlds.has_choices(line.position):
            places, team = line.position
            ground = board.grounds[places[team]]
            odds = worlds.lights(places[team])
            lights = [*odds][self._draw([*odds.values()], line.clock, _LIGHTS)]
            character = face = self._draw([*[(1 - wild) / 4] * 4, wild], line.clock, _FACE)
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
            spins = {(character, count): chance for count, chance in odds.items()}
            for c in range(4 if team == 0 and not picks else 0):  # a rival's matters little
                spins[c, lights] = spins.get((c, lights), 0) + 1 / 4 - (c == character)
            end, before = self._card(line, character, lights, spins)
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
        (places, team), chance = line.position, self._luck(line.clock, _TIES)
        ground = self._worlds.board.grounds[places[0]]
        view = View(kind, (*lines,), 0, team, places, ground, lights, chance, UNKNOWN_RATES)
        for option, cost in zip(view.options, (costs @ line.belief).tolist(), strict=True):
            route, finale = (*line.route, option), line.finale
            if ground == CENTRAL:
                route, finale = line.route, (*sorted([*finale, option]),)
            lines[option] = lines[option]._replace(
                regret=line.regret + cost, route=route, finale=finale
            )
        return _Choice(view, line.seen, lines)

    def _charged_for_spin(self, line: _Line, odds: dict[int, float], lights: int | None) -> _Line:
        """The least regret that a spin brings on average, less that of this one."""
        least = {n: (self._worlds.regrets(line.position, n) @ line.belief).min() for n in odds}
        charge = sum((self._timer.wild * odds[n] - (n == lights)) * float(least[n]) for n in odds)
        return line._replace(regret=line.regret + charge)

    def _rivals_pick(self, line: _Line) -> tuple[int, _Line]:
        odds = np.float32(1) * (self._worlds.picks[line.position.places[1]] == np.c_[:4])
        at = int(odds[:, self._world].argmax())
        ends = {(character, line.position): 1.0 for character in range(4)}
        return at, self._charged(line, odds, ends, (at, line.position))

    def _card(self, line: _Line, character: int, lights: int, spins: _Spins) -> tuple[End, _Line]:
        """How it goes. The line is charged for the `spins` too, and has yet to move."""
        worlds, (places, team) = self._worlds, line.position
        odds = worlds.odds[team, rules.deck_for(worlds.board.grounds[places[team]])]
        possible = worlds.ends(line.position, character, lights)
        chances = [float(odds[character, end.result, self._world]) for end in possible]
        when = line.clock, _CARD
        if team == 0 and line.finale:
            when = line.finale.count(character), _FINALE + character
        end, ends = possible[self._draw(chances, *when)], defaultdict[_Step, float](float)
        for (face, count), share in spins.items():
            for other in worlds.ends(line.position, face, count):
                ends[face * RESULTS + other.result, other.position] += share
        drawn = character * RESULTS + end.result, end.position
        line = self._charged(line, odds.reshape(-1, worlds.count), ends, drawn)
        return end, line._replace(clock=luck.tick(line.clock, end.again), pick=None)

    def _charged(self, line: _Line, odds: Floats, ends: dict[_Step, float], drawn: _Step) -> _Line:
        """The forecast on average over the `ends`, less that after the one which was drawn."""
        forecasts, belief = self._forecast(line.belief, odds, [*ends]), line.belief * odds[drawn[0]]
        chance = float(belief.sum())
        ahead = float(forecasts[[*ends].index(drawn)]) / chance
        regret = line.regret + float(forecasts @ [*ends.values()]) - ahead
        return line._replace(belief=belief / chance, regret=regret, ahead=ahead)

    def _luck(self, clock: int, purpose: int) -> float:
        return luck.fraction(luck.word(luck.word(self._key, clock), purpose))

    def _draw(self, chances: list[float], clock: int, purpose: int) -> int:
        edges = [*accumulate(chances)]
        return bisect_right(edges, self._luck(clock, purpose) * edges[-1])
