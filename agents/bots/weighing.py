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
from cranium.engine import chance, quads
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import OPTION_LISTS, Briefing, View
from cranium.engine.jit import shared
from cranium.engine.quads import Quad
from cranium.engine.rules import (
    ACTIVITIES,
    ALL_CARDS,
    CENTRAL,
    MAIN,
    MAX_SPACES,
    MOVE,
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
    "spite": 1.0,  # those that its rivals should save by winning it, which count against
    "caution": 0.18,  # the chance of a Club card times its lead, against: a race is a risk
    "curiosity": 0.7,  # its doubt about the deck, times the root of the wilds to come
    "patience": 0.0,  # staying on a Planet, for its own sake
    "strong_first": 1.0,  # in the Finale, the deck's rate
}
PROGRESS, EXTRA_TURN, SHOUTING, SPITE, CAUTION, CURIOSITY, PATIENCE, STRONG_FIRST = range(8)

_TURNS_A_CARD = 1.5  # in the Finale, roughly; it only decides who is ahead
_SMALL_BOARD = 64  # places
# Added to a quad of worths, by the options in it that are legal, one bit each.
_BARRED = np.where(np.arange(16)[:, None] >> np.arange(4) & 1, 0, -math.inf)
_LOTS = 12  # which two, three or four options can share evenly
_BY_LOT = np.array(
    [
        [tied[lot * len(tied) // _LOTS] if tied else 0 for lot in range(_LOTS)]
        for tied in OPTION_LISTS
    ],
    np.uint8,
)


def begin(mind: Mind, briefing: Briefing) -> None:
    board = briefing.board
    mind.spaces, mind.wild = board.spaces, briefing.timer.wild
    mind.club_share = np.array(briefing.cards.club_share)
    mind.club_extra_turn = float(briefing.rules.club_extra_turn)
    mind.worth = np.zeros(8)  # by option, as two quads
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
    place = view.places[uint32(me)]
    curiosity = weights[CURIOSITY] * math.sqrt(mind.wild * _left(mind, place))
    main_doubt, rally_doubt = belief.rethink(mind, me)
    main, rally = (
        quads.load(mind.rates[uint32(me), MAIN]),
        quads.load(mind.rates[uint32(me), RALLY]),
    )
    if view.ground == ORDINARY:
        stake, share = (
            _saved(mind, place, view.lights) * _pace(mind, me),
            quads.load(mind.club_share),
        )
        own_card, club_card = weights[PROGRESS] * stake * main, _club_card(mind, view, stake)
        quads.store(mind.worth, (1 - share) * own_card + curiosity * main_doubt + share * club_card)
    elif (
        view.ground == CENTRAL
    ):  # the last card's bonus turn is wasted, so the weakest should go last
        quads.store(mind.worth, weights[STRONG_FIRST] * rally)
    elif view.kind == STAY_CHOICE:
        _weigh_staying(mind, view)
    else:
        stake = weights[PROGRESS] * _saved(mind, place, ACTIVITIES)
        quads.store(mind.worth, stake * rally + curiosity * ACTIVITIES * rally_doubt)


@shared
def best(mind: Mind, view: View) -> int:
    """As `best_option`, but with no loop whose length the processor has to guess."""
    options = view.options  # two to four of them
    first = options[0] & MOVE  # of their quad
    legal = (1 << options[0] | 1 << options[1] | 1 << options[-2] | 1 << options[-1]) >> first
    worth = quads.load(mind.worth, first) + quads.load(_BARRED[uint32(legal)])
    tied = uint32((legal & ~quads.less(worth, quads.top(worth) - TIE)) << first)
    return int(_BY_LOT[tied, uint32(view.luck * _LOTS)])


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
    rates = quads.load(mind.rates[uint32(team), deck])
    return float(mind.wild * quads.top(rates) + (1 - mind.wild) / 4 * quads.total(rates))


@shared
def _pace(mind: Mind, team: int) -> float:
    """The turns that a team takes over ground that takes a typical team one."""
    return float(mind.typical[MAIN] / _usual(mind, team, MAIN))


@shared
def _club_card(mind: Mind, view: View, stake: float) -> Quad:
    """What one would bring: another turn, and a race that moves somebody."""
    me, weights, teams = view.me, mind.weights, len(mind.rates)
    for step in range(1, teams):
        belief.rethink(mind, (me + step) % teams)
    answered, own = belief.picture_races(mind), quads.load(mind.speeds[uint32(me)])
    nearest, heed, speeds, threats = math.inf, 0.0, own, quads.zero()
    for step in range(1, teams):
        rival = uint32((me + step) % teams)
        place, speed = view.places[rival], quads.load(mind.speeds[rival])
        left = _left(mind, place)
        matters = 1 / (left * left) if teams > 2 else 1.0  # the leader's move matters most
        threats = threats + matters * max(_saved(mind, place, view.lights), 0.0) * speed
        nearest, heed, speeds = min(nearest, left), heed + matters, speeds + speed
    left = _left(mind, view.places[uint32(me)])
    lead = (nearest - left) / math.sqrt(nearest + left)  # the luck to come grows with the root
    anyway = weights[EXTRA_TURN] * mind.club_extra_turn - weights[CAUTION] * lead
    race = weights[SHOUTING] * stake * own - weights[SPITE] / heed * threats
    return anyway + answered * race / speeds


@shared
def _weigh_staying(mind: Mind, view: View) -> None:
    """Both options in turns saved, counted from the space after the Planet."""
    place, pace = view.places[view.me], _pace(mind, view.me)
    rate, first, rally = _usual(mind, view.me, RALLY), _saved(mind, place, 1), -1.0
    for right in range(1, ACTIVITIES + 1):
        rally += _rally_chance(mind, rate, right) * (_saved(mind, place, right) - first) * pace
    progress, patience = mind.weights[PROGRESS], mind.weights[PATIENCE]
    mind.worth[STAY] = progress * rally / (1 - _rally_chance(mind, rate, 0)) + patience
    mind.worth[MOVE] = progress * (_saved(mind, place, view.lights) - first) * pace
