"""The coach's reason for its advice, in a sentence."""

from collections.abc import Sequence

from cranium.agents.review import Hint
from cranium.dashboard.match.reasons import race_odds
from cranium.dashboard.words import counted, number, percent
from cranium.engine import Character, Phase, Scenario, State, rules
from cranium.engine.drawing.narration import describe_place
from cranium.engine.rules import ACTIVITIES, CENTRAL, MAIN, ORDINARY, PLANET, RALLY, STAY


def advice(scenario: Scenario, state: State, hints: Sequence[Hint]) -> str:
    """Why the first of two or more hints beats the second, at the choice that `state` waits for.

    The hints are `Coach.hints(state)`, or the best of those and any other.
    """
    best, other = hints[:2]
    names = best.option.label, other.option.label
    if other.near_tie:
        return f"{names[0]} and {names[1]} are too close to call, so take either."
    lead = f"{names[0]} beats {names[1]} by {number(100 * other.cost, 1)} points of win chance"
    if state.phase == Phase.STAY:
        return f"{lead}: {_on_a_planet(scenario, state, best.option == STAY)}."
    return f"{lead}: {_of_decks(scenario, state, best.option, other.option)}."


def _on_a_planet(scenario: Scenario, state: State, stays: bool) -> str:
    board, rates, wild = scenario.board, scenario.rates[state.chooser], scenario.timer.wild
    place = state.position.places[state.chooser]
    after = min(place + state.lights, scenario.stops[place])
    usual = wild * rates.max(axis=1) + (1 - wild) * rates.mean(axis=1)
    lights = scenario.timer.light_odds @ range(1, rules.MAX_LIGHTS + 1)
    rally, card = number(ACTIVITIES * usual[RALLY], 1), number(lights * usual[MAIN], 1)
    free = counted(after - place, "free space")
    if stays:
        return (
            f"your Rally averages {rally} spaces and your main card only {card}, "
            f"which is worth giving up {free} for"
        )
    if board.grounds[after] != ORDINARY:
        return f"it takes you straight to {describe_place(board, after)}"
    return (
        f"you get {free} and still have your turn, where a Rally averages {rally} spaces "
        f"to a main card’s {card}"
    )


def _of_decks(scenario: Scenario, state: State, best: int, other: int) -> str:
    ground, me = state.ground(scenario.board), state.chooser
    rates = scenario.rates[me, rules.deck_for(ground)]
    own = f"{percent(rates[best], 0)} of its cards, against {percent(rates[other], 0)}"
    if ground == CENTRAL and rates[best] <= rates[other]:
        return f"you get only {own}, but you need both, and here the harder is better tried first"
    if ground == CENTRAL and scenario.rules.finale_bonus_turn:
        return f"you get {own}, and all three right earns another turn, which is no use at the end"
    shares, races = scenario.cards.club_share, race_odds(scenario.rates)
    edge = (1 - shares[best]) * rates[best] - (1 - shares[other]) * rates[other]
    if ground in (PLANET, CENTRAL) or (edge > 0 and round(rates[best] - rates[other], 2) > 0):
        return f"you get {own}"
    wins, losses = races[me], races.sum(axis=0) - races[me]
    odds = [f"win {percent(wins[c], 0)} and lose {percent(losses[c], 0)}" for c in Character]
    if shares[best] > shares[other]:
        again = ", which earn another turn" * scenario.rules.club_extra_turn
        club = f"{percent(shares[best], 0)} of its cards are Club cards{again}"
        return f"{club}, and you {odds[best]} of those races"
    if shares[best] == shares[other]:
        return f"you {odds[best]} of its Club races, but {odds[other]} of the other’s"
    return f"{Character(other).label} has more Club cards, and you {odds[other]} of those races"
