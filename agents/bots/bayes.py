"""`bayes`: it believes what `belief` works out, and takes the option that saves the most turns."""

import copy
from dataclasses import asdict

import numpy as np
from numba import uint32

from cranium.agents.bots import belief
from cranium.agents.bots.bands import bands
from cranium.agents.bots.basic import TIE, best_option, highest, setting
from cranium.agents.bots.belief import RIGHT, TRIES, Mind
from cranium.engine import chance, checks, rules
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import Bot, Briefing, Seen, View
from cranium.engine.jit import shared
from cranium.engine.parts import Population
from cranium.engine.rules import (
    ACTIVITIES,
    CLUB,
    MAIN,
    MAX_SPACES,
    MOVE,
    OPTIONS,
    ORDINARY,
    PLANET,
    RALLY,
    STAY,
    STAY_CHOICE,
    Character,
)

_FINALE_TURNS = 6.0  # roughly; it only decides which of several rivals matters most


class Bayes(Bot):
    """`extra_turn` is what a Club card's extra turn is worth, and `spite` weighs rivals' moves.

    Any field of `[population]` may be given too, to use in place of the scenario's as the prior.
    """

    ranges = (("extra_turn", 0.0, 2.0), ("spite", 0.0, 2.0))

    rates: Floats

    def __init__(self, extra_turn: float = 1.0, spite: float = 1.0, **prior: float) -> None:
        self.extra_turn, self.spite = setting("extra_turn", extra_turn), setting("spite", spite)
        self.prior = checks.table("bayes", prior, ["extra_turn", "spite", *asdict(Population())])
        Population(**prior)  # refuses a bad value now

    def start(self, briefing: Briefing) -> None:
        self.population = Population(**{**asdict(briefing.population), **self.prior})
        belief.begin(self, briefing, self.population)
        board = briefing.board
        self.spaces, self.wild = board.spaces, briefing.timer.wild
        self.club_share = np.array(briefing.cards.club_share)
        self.stops = np.zeros(MAX_SPACES + 1, np.uint8)
        self.stops[: board.spaces + 1] = board.stops[: board.spaces + 1]
        self.turns_left = _turns_left(self, briefing)
        self.worth = np.zeros(len(OPTIONS))
        self.stakes = np.zeros(briefing.teams)  # what it is worth, in turns, that each team moves

    def observe(self, seen: Seen) -> None:
        belief.take_in(self, seen)

    def choose(self, view: View) -> int:
        if len(view.options) == 1:
            return view.options[0]
        if view.kind == STAY_CHOICE:
            _weigh_staying(self, view)
        elif view.ground == ORDINARY:
            _weigh_wilds(self, view)
        else:
            belief.rethink(self, view.me, RALLY)
            # In the Finale too: the last card's bonus turn is wasted, so the weakest goes last.
            for character in range(4):
                self.worth[character] = self.rates[view.me, RALLY, character]
        return best_option(self.worth, view)

    def beliefs(self) -> Floats:
        mind: Mind = copy.deepcopy(self)  # being watched must not change its play
        for team in range(len(mind.rates)):
            belief.rethink(mind, team, MAIN)
        right, tries = mind.tallies[..., RIGHT], mind.tallies[..., TRIES]
        tries[:, CLUB] = mind.races
        low, high = bands(right, tries, self.population)
        return np.stack([mind.rates, low.clip(max=mind.rates), high.clip(min=mind.rates)], axis=-1)

    def explain(self, view: View, option: int) -> str:
        if view.kind == STAY_CHOICE:
            lead = abs(self.worth[STAY] - self.worth[MOVE])
            if option == STAY:
                return f"A Rally from here looks {lead:.2f} turns quicker than moving."
            return f"Moving looks {lead:.2f} turns quicker than a Rally from here."
        rates, name = self.rates[view.me, rules.deck_for(view.ground)], Character(option).label
        if len(view.options) == 1:
            return f"{name} is the only card that it lacks."
        best = highest(rates, view.options)
        outdone = rates[best] > rates[option] + TIE
        if outdone and self.club_share[option] > self.club_share[best]:
            return f"{name} (about {rates[option]:.0%}) has Club cards, which earn an extra turn."
        if outdone:
            rival = Character(best).label
            return f"{name} (about {rates[option]:.0%}) beats {rival} once Club cards are counted."
        if np.ptp(rates[list(view.options)]) <= TIE:
            if np.ptp(self.worth[list(view.options)]) <= TIE:
                return f"Nothing tells its decks apart yet, so {name} will do."
            kind = "with" if self.club_share[option] else "without"
            return f"Its rates look alike so far, and these lights favour a deck {kind} Club cards."
        return f"{name} is its best deck on the evidence so far, at about {rates[option]:.0%}."


def _turns_left(mind: Mind, briefing: Briefing) -> Floats:
    """How many turns a typical team needs from each space, playing alone."""
    board, left = briefing.board, np.full(MAX_SPACES + 1, _FINALE_TURNS)
    main = mind.typical[MAIN] * briefing.timer.light_odds
    rally = [chance.rally_chance(mind.typical[RALLY], right) for right in range(1, ACTIVITIES + 1)]
    for space in reversed(range(board.spaces)):
        odds = np.array(rally) if board.grounds[space] == PLANET else main
        after = np.minimum(space + 1 + np.arange(len(odds)), board.stops[space])
        left[space] = (1 + odds @ left[after]) / max(odds.sum(), 1e-9)
    return left.astype(np.float32)  # the smaller the memory, the more lanes fit in the cache


@shared
def _saved(mind: Mind, place: int, spaces: int) -> float:
    """The turns that a move saves a typical team."""
    space = uint32(min(place, mind.spaces))
    after = uint32(min(space + spaces, np.int64(mind.stops[space])))
    return float(np.float64(mind.turns_left[space] - mind.turns_left[after]))


@shared
def _usual(mind: Mind, team: int, deck: int) -> float:
    """A team's rate on a deck when the timer picks the character, wilds included."""
    total = best = 0.0
    for character in range(4):
        rate = mind.rates[team, deck, character]
        total, best = total + rate, max(best, rate)
    return float(mind.wild * best + (1 - mind.wild) * total / 4)


@shared
def _pace(mind: Mind, team: int) -> float:
    """The turns that a team takes over ground that takes a typical team one."""
    return float(mind.typical[MAIN] / _usual(mind, team, MAIN))


@shared
def _weigh_wilds(mind: Mind, view: View) -> None:
    me, threats = view.me, 0.0
    belief.rethink(mind, me, MAIN)
    for team in range(len(mind.rates)):
        if team != me:
            belief.rethink(mind, team, CLUB)
            place = min(view.places[team], mind.spaces)
            threat = 1 / np.float64(mind.turns_left[place]) ** 2  # the leader's move matters most
            mind.stakes[team] = threat * max(_saved(mind, place, view.lights), 0.0)
            threats += threat
    scale = -mind.spite / threats
    for team in range(len(mind.rates)):
        mind.stakes[team] *= scale
    mind.stakes[me] = _saved(mind, view.places[me], view.lights) * _pace(mind, me)
    for character in range(4):
        share = mind.club_share[character]
        own_card = mind.rates[me, MAIN, character] * mind.stakes[me]
        club_card = mind.extra_turn + _race(mind, character) if share else 0.0
        mind.worth[character] = (1 - share) * own_card + share * club_card


@shared
def _race(mind: Mind, character: int) -> float:
    """What it expects to gain, or lose, by whoever wins a Club card."""
    speeds, stakes, nobody = 0.0, 0.0, 1.0
    for team in range(len(mind.rates)):
        rate = mind.rates[team, CLUB, character]
        speed = belief.speed(rate)
        speeds, stakes = speeds + speed, stakes + speed * mind.stakes[team]
        nobody *= 1 - rate
    return (1 - nobody) * stakes / speeds


@shared
def _weigh_staying(mind: Mind, view: View) -> None:
    """Both options in turns saved, counted from the space after the Planet."""
    belief.rethink(mind, view.me, MAIN)
    place, pace = view.places[view.me], _pace(mind, view.me)
    rate, first, rally = _usual(mind, view.me, RALLY), _saved(mind, place, 1), -1.0
    for right in range(1, ACTIVITIES + 1):
        rally += chance.rally_chance(rate, right) * (_saved(mind, place, right) - first) * pace
    mind.worth[STAY] = rally / (1 - chance.rally_chance(rate, 0))
    mind.worth[MOVE] = (_saved(mind, place, view.lights) - first) * pace
