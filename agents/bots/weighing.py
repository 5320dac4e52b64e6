"""What each option is worth to `bayes`, in turns saved.

The worth is a sum of *reasons*, each times its weight. It is linear in the weights, so that a
regression on the results of self-play can fit them: see `agents.lab.training`.
"""

import math

import numpy as np
from numba import uint32

from cranium.agents.bots import belief
from cranium.agents.bots.basic import TIE
from cranium.agents.bots.belief import Mind
from cranium.engine import chance
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import OPTION_COUNTS, OPTION_TABLE, Briefing, View
from cranium.engine.jit import shared
from cranium.engine.rules import (
    ACTIVITIES,
    ALL_CARDS,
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
)

# Each reason, with the weight that `bayes` gives it.
REASONS = {
    "progress": 1.0,  # the turns that its own card, or its move, should save it
    "extra_turn": 1.08,  # the chance of a Club card, which earns another turn
    "shouting": 0.95,  # the turns that it should save by winning that card
    "spite": 1.05,  # those that its rivals should save by winning it, which count against
    "caution": 0.15,  # the chance of a Club card times its lead, against: a race is a risk
    "curiosity": 0.7,  # its doubt about the deck, times the root of the wilds to come
    "patience": 0.0,  # staying on a Planet, for its own sake
    "strong_first": 1.0,  # in the Finale, the deck's rate
}
PROGRESS, EXTRA_TURN, SHOUTING, SPITE, CAUTION, CURIOSITY, PATIENCE, STRONG_FIRST = range(8)

_TURNS_A_CARD = 1.5  # in the Finale, roughly; it only decides who is ahead
_SMALL_BOARD = 64  # places


def begin(mind: Mind, briefing: Briefing) -> None:
    board = briefing.board
    mind.spaces, mind.wild = board.spaces, briefing.timer.wild
    mind.club_share = np.array(briefing.cards.club_share)
    mind.club_extra_turn = float(briefing.rules.club_extra_turn)
    mind.worth = np.zeros(len(OPTIONS))
    mind.speeds, mind.threats, mind.nobody = np.zeros(4), np.zeros(4), np.zeros(4)
    # Every game copies these tables, and every size of them is compiled anew: so there are two.
    size = _SMALL_BOARD if board.won < _SMALL_BOARD else MAX_SPACES + ALL_CARDS + 1
    mind.stops = np.resize(briefing.rules.stops(board), size).astype(np.uint8)
    mind.turns_left = np.resize(_turns_left(mind, briefing), size).astype(np.float32)


def _turns_left(mind: Mind, briefing: Briefing) -> Floats:
    """How many turns a typical team needs from each place, playing alone."""
    board, rate = briefing.board, mind.typical[RALLY]
    stops, left = briefing.rules.stops(board), np.zeros(board.won)
    left[board.spaces :] = [_TURNS_A_CARD * (4 - held.bit_count()) for held in range(ALL_CARDS)]
    main = mind.typical[MAIN] * briefing.timer.light_odds
    rally = [_rally_chance(mind, rate, right) for right in range(1, ACTIVITIES + 1)]
    for space in reversed(range(board.spaces)):
        odds = np.array(rally) if board.grounds[space] == PLANET else main
        after = np.minimum(space + 1 + np.arange(len(odds)), stops[space])
        left[space] = (1 + odds @ left[after]) / max(odds.sum(), 1e-9)
    return left


@shared
def weigh(mind: Mind, view: View) -> None:
    """Fill in `mind.worth[option]`."""
    me, weights = view.me, mind.weights
    place, ordinary = view.places[uint32(me)], view.ground == ORDINARY
    curiosity = weights[CURIOSITY] * math.sqrt(mind.wild * _left(mind, place))
    belief.rethink(mind, me)
    if ordinary:
        belief.update(mind, me, MAIN)
        belief.update(mind, me, CLUB)
        stake = _saved(mind, place, view.lights) * _pace(mind, me)
        for c in range(4):
            own_card = weights[PROGRESS] * stake * mind.rates[uint32(me), MAIN, c]
            lesson = curiosity * belief.doubt(mind, me, MAIN, c)
            mind.worth[c] = (1 - mind.club_share[c]) * own_card + lesson
        _add_club_cards(mind, view, stake)
        return
    belief.update(mind, me, RALLY)
    if view.kind == STAY_CHOICE:
        _weigh_staying(mind, view)
    elif view.ground == PLANET:
        stake = weights[PROGRESS] * _saved(mind, place, ACTIVITIES)
        for c in range(4):
            lesson = curiosity * ACTIVITIES * belief.doubt(mind, me, RALLY, c)
            mind.worth[c] = stake * mind.rates[uint32(me), RALLY, c] + lesson
    else:  # the last card's bonus turn is wasted, so the weakest should go last
        for c in range(4):
            mind.worth[c] = weights[STRONG_FIRST] * mind.rates[uint32(me), RALLY, c]


@shared
def best(mind: Mind, view: View) -> int:
    """As `best_option`, but with no loop whose length the processor has to guess."""
    options = view.options  # two to four of them
    legal = 1 << options[0] | 1 << options[1] | 1 << options[-2] | 1 << options[-1]
    top, equals = -math.inf, 0
    for option in range(STAY + 1):
        top = max(top, mind.worth[option] if legal >> option & 1 else -math.inf)
    for option in range(STAY + 1):
        equals |= (not mind.worth[option] < top - TIE) << option
    tied = uint32(equals & legal)
    return int(OPTION_TABLE[tied, uint32(view.luck * OPTION_COUNTS[tied])])


@shared
def _rally_chance(mind: Mind, rate: float, right: int) -> float:
    if mind.correlation:
        return chance.tied_rally_chance(rate, right, mind.correlation)
    return chance.rally_chance(rate, right)


@shared
def _left(mind: Mind, place: int) -> float:
    return float(np.float64(mind.turns_left[uint32(place)]))


@shared
def _saved(mind: Mind, place: int, spaces: int) -> float:
    """The turns that a move saves a typical team."""
    stop: int = mind.stops[uint32(place)]
    return _left(mind, place) - _left(mind, min(place + spaces, stop))


@shared
def _usual(mind: Mind, team: int, deck: int) -> float:
    """A team's rate on a deck when the timer picks the character, wilds included."""
    total = top = 0.0
    for character in range(4):
        rate = mind.rates[uint32(team), deck, character]
        total, top = total + rate, max(top, rate)
    return float(mind.wild * top + (1 - mind.wild) * total / 4)


@shared
def _pace(mind: Mind, team: int) -> float:
    """The turns that a team takes over ground that takes a typical team one."""
    return float(mind.typical[MAIN] / _usual(mind, team, MAIN))


@shared
def _add_club_cards(mind: Mind, view: View, stake: float) -> None:
    """Add what a Club card would bring: another turn, and a race that moves somebody."""
    me, weights, teams = view.me, mind.weights, len(mind.rates)
    nearest, heed = math.inf, 0.0
    for c in range(4):
        mind.speeds[c], mind.threats[c], mind.nobody[c] = 0, 0, 1
    for step in range(1, teams):
        rival = (me + step) % teams
        place = view.places[uint32(rival)]
        left = _left(mind, place)
        matters = 1 / (left * left) if teams > 2 else 1.0  # the leader's move matters most
        threat = matters * max(_saved(mind, place, view.lights), 0.0)
        nearest, heed = min(nearest, left), heed + matters
        belief.rethink(mind, rival)
        belief.update(mind, rival, CLUB)
        for c in range(4):
            if mind.club_share[c]:
                rate = mind.rates[uint32(rival), CLUB, c]
                speed = belief.speed(rate)
                mind.speeds[c] += speed
                mind.threats[c] += speed * threat
                mind.nobody[c] *= 1 - rate
    left = _left(mind, view.places[uint32(me)])
    lead = (nearest - left) / math.sqrt(nearest + left)  # the luck to come grows with the root
    anyway = weights[EXTRA_TURN] * mind.club_extra_turn - weights[CAUTION] * lead
    shouting, spite = weights[SHOUTING] * stake, weights[SPITE] / heed
    for c in range(4):
        if mind.club_share[c]:
            rate = mind.rates[uint32(me), CLUB, c]
            speed, answered = belief.speed(rate), 1 - mind.nobody[c] * (1 - rate)
            race = (shouting * speed - spite * mind.threats[c]) / (speed + mind.speeds[c])
            mind.worth[c] += mind.club_share[c] * (anyway + answered * race)


@shared
def _weigh_staying(mind: Mind, view: View) -> None:
    """Both options in turns saved, counted from the space after the Planet."""
    belief.update(mind, view.me, MAIN)
    place, pace = view.places[view.me], _pace(mind, view.me)
    rate, first, rally = _usual(mind, view.me, RALLY), _saved(mind, place, 1), -1.0
    for right in range(1, ACTIVITIES + 1):
        rally += _rally_chance(mind, rate, right) * (_saved(mind, place, right) - first) * pace
    progress, patience = mind.weights[PROGRESS], mind.weights[PATIENCE]
    mind.worth[STAY] = progress * rally / (1 - _rally_chance(mind, rate, 0)) + patience
    mind.worth[MOVE] = progress * (_saved(mind, place, view.lights) - first) * pace
