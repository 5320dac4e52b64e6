"""A forecast of the regret that a learner has still to come.

The bound is true whatever this says. The better the forecast, the tighter the bound.

In each world, a position's *stakes* say how much the picks to come can matter: on ordinary spaces,
on Planets and in the Finale. A character's *loss* is what always picking it would cost, for each
unit of those. The forecast is about the least that the learner expects any character to cost.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numba
import numpy as np

from cranium.agents.learning.worlds import KEPT, Worlds
from cranium.engine import jit, rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.rules import ACTIVITIES, ALL_CARDS, CENTRAL, ORDINARY, PLANET, RALLY, Position

_TINY = 1e-12
_BLOCK = 1024  # worlds, whose losses stay in the processor's nearest cache
# Fitted to make the charged regret vary least in `strangers`. A pair goes by whose turn it is.
_SCALE, _FADING, _SPREAD = (1.04, 1.025), 0.055, 1.5  # it will know more at later wilds
_SOFTNESS, _SOFT_WILDS = 0.4, 2  # and it may yet change its favourite
_FINALE_SCALE, _FINALE_FADING, _FINALE_SOFTNESS = (0.77, 0.815), 0.5, 0.27


def stakes_in(worlds: Worlds) -> Floats:
    """By both places, the team to play, ground and world, from the end of the game backwards.

    On the track they are the regret of picking at random. In the Finale the order only decides
    which card's bonus turn is wasted, so they are what that turn would be worth.
    """
    board, wild = worlds.board, worlds.scenario.timer.wild
    stakes: Any = np.zeros((board.won + 1, board.won + 1, 2, 3, worlds.count), np.float32)
    for places in product(reversed(range(board.won)), repeat=2):
        if len(worlds.options(places[0])) == 1:
            mine, theirs = (worlds.value(Position(places, team)) for team in range(2))
            stakes[*places, :, CENTRAL] = mine - theirs
            continue
        own, ground = Position(places, 0), board.grounds[places[0]]
        regrets = sum(p * worlds.regrets(own, n) for n, p in worlds.lights(places[0]).items())
        onward, passes = np.zeros_like(stakes[places]), np.zeros((2, worlds.count), np.float32)
        leaves = passes + _TINY
        onward[0, ground] = wild * np.mean(regrets, axis=0) * (ground != CENTRAL)
        for team, place in enumerate(places):
            options, ground = np.array(worlds.options(place)), board.grounds[place]
            pick = worlds.picks[place] if team else options[np.argmin(regrets, axis=0)]
            # A learner finds the best pick about half the time.
            sure = np.float32((1 if ground == CENTRAL else wild) * (1 if team else 0.5))
            for c in options.tolist():
                picked = sure * (pick == c) + (1 - sure) / len(options)
                odds = picked * worlds.odds[team, rules.deck_for(ground), c]
                for lights, share in worlds.lights(place).items():
                    for end in worlds.ends(Position(places, team), c, lights):
                        if end.position.places != places:
                            leaves[team] += (chance := share * odds[end.result])
                            onward[team] += chance * stakes[*end.position.places, end.position.team]
                        elif not end.again:
                            passes[team] += share * odds[end.result]
        # The turns in which nobody moves have a closed form, as in the solver.
        turns = leaves + passes
        both = turns[::-1, None] * onward + passes[:, None] * onward[::-1]
        stakes[places] = both / (leaves[0] * turns[1] + passes[0] * leaves[1])
    return np.asarray(stakes)


class Forecast:
    """`turns_left` is a typical team's, by place."""

    def __init__(self, worlds: Worlds, stakes: Floats, turns_left: Floats) -> None:
        self._worlds, board, house = worlds, worlds.board, worlds.scenario.rules
        self._all_stakes, self._stakes = stakes, np.empty((KEPT, 3, worlds.count), np.float32)
        self._slots: dict[Position, int] = {}  # in those
        collects = worlds.odds[0, RALLY, :, house.finale_needs : ACTIVITIES + 1]
        bonus = house.finale_bonus_turn * collects[:, -1] / (collects.sum(axis=1) + _TINY)
        # A row of losses for each kind of pick: by lights, on a Planet, and by Finale cards held.
        on_track = [*self._losses_on(ORDINARY), *self._losses_on(PLANET)]
        lacking = [[*worlds.options(board.spaces + held)] for held in range(ALL_CARDS)]
        last_cards = [bonus[np.resize(cards, 4)] - bonus[cards].min(axis=0) for cards in lacking]
        self._losses, kinds = np.array([*on_track, *last_cards]), len(on_track)
        # By place, the kinds of pick to come: the ground of each, and its row, or -1 if it is past.
        self._grounds = np.array([*[ORDINARY] * (kinds - 1), PLANET, CENTRAL])
        self._rows = np.tile(np.arange(kinds + 1), (board.won + 1, 1))
        self._rows[board.spaces :] = -1
        self._rows[board.spaces : board.won, -1] = kinds + np.arange(ALL_CARDS)
        self._options = np.ones((*self._rows.shape, 4))
        self._options[board.spaces : board.won, -1] = [np.arange(4) < len(c) for c in lacking]
        self._scale, self._softness = _allowances(worlds, turns_left, kinds)

    def __call__(
        self, belief: Floats, odds: Floats, ends: Sequence[tuple[int, Position]]
    ) -> Floats:
        """After each end, times its chance. An end is a row of `odds`, and where it leads."""
        if len(self._slots) + len(ends) > KEPT:
            self._slots.clear()
        places = [position.places[0] for _, position in ends]
        where = np.array([(row, self._slot(position)) for row, position in ends])
        tables = belief, odds, self._stakes, self._losses
        costs = _costs(*tables, where, self._grounds, self._rows[places])
        costs, softness = costs.clip(_TINY), self._softness[places]
        least = costs.min(axis=2)
        ties = np.vecdot(
            (least[..., None] / costs) ** (1 / softness[..., None]), self._options[places]
        )
        scales = [self._scale[*position.places, position.team] for _, position in ends]
        return np.asarray(np.vecdot(scales, least / ties**softness))

    def _slot(self, position: Position) -> int:
        if position not in self._slots:
            self._stakes[len(self._slots)] = self._worlds.look_up(self._all_stakes, position)
            self._slots[position] = len(self._slots)
        return self._slots[position]

    def _losses_on(self, ground: int) -> Floats:
        """By lights, character and world."""
        worlds, board = self._worlds, self._worlds.board
        spaces = [at for at in range(board.spaces) if board.grounds[at] == ground]
        lights = worlds.lights(spaces[0]) if spaces else {0: 1.0}
        losses = np.zeros((len(lights), 4, worlds.count), np.float32)
        for places in product(spaces, range(0, board.spaces, 1 + board.spaces // 10)):
            losses += [p * worlds.regrets(Position(places, 0), n) for n, p in lights.items()]
        return np.asarray(losses / (losses.sum(axis=0).mean(axis=0) + _TINY))


def _allowances(worlds: Worlds, turns_left: Floats, kinds: int) -> tuple[Floats, Floats]:
    """For what it will learn, with the kind of pick last: by position, and by its own place."""
    board = worlds.board
    left = np.append(turns_left[: board.won], _TINY)
    wilds = worlds.scenario.timer.wild * (left - left[board.spaces]).clip(0)[:, None]
    # A pick matters only in a close game. For that a team that is ahead must fail, and so learn.
    dawdling = np.log((1 + left / left[:, None]) / 2)[..., None]
    on_track = np.exp(-_SPREAD * dawdling**2) * _SCALE / (1 + _FADING * wilds[..., None])
    finale = (np.exp(-_FINALE_FADING * dawdling) * _FINALE_SCALE).clip(max=1)
    softness = _SOFTNESS * np.sqrt(wilds / (wilds + _SOFT_WILDS))[:, 0] + 0.01
    return (
        np.stack([*[on_track] * kinds, finale], axis=-1),
        np.column_stack([*[softness] * kinds, 0 * softness + _FINALE_SOFTNESS]),
    )


@numba.njit(fastmath=True, nogil=True)  # type: ignore[untyped-decorator]
def _costs(
    belief: Floats,
    odds: Floats,
    stakes: Floats,
    losses: Floats,
    ends: Ints,
    grounds: Ints,
    rows: Ints,
) -> Floats:
    """By end, kind of pick and character: the sum over the worlds of chance, stake and loss."""
    costs = np.zeros((*rows.shape, 4))
    for first in range(0, len(belief), _BLOCK):
        some = slice(first, first + _BLOCK)
        for kind, ground in enumerate(grounds):
            for end, row in enumerate(rows[:, kind]):
                before, chance, loss = belief[some], odds[ends[end, 0]][some], losses[row]
                stake = stakes[ends[end, 1], ground][some]
                a, b, c, d = loss[0][some], loss[1][some], loss[2][some], loss[3][some]
                one = two = three = four = np.float32(0)
                for n in range(len(chance) if row >= 0 else 0):
                    weight = before[n] * chance[n] * stake[n]
                    one, two = one + weight * a[n], two + weight * b[n]
                    three, four = three + weight * c[n], four + weight * d[n]
                for character, total in enumerate((one, two, three, four)):
                    costs[end, kind, character] += total
    return costs


jit.keep(_costs, __name__)
