"""The chance steps of one game: what could happen next, and what this game's luck says does."""

import numpy as np

from cranium.engine import chance, luck, rules
from cranium.engine.arrays import Floats
from cranium.engine.events import Answer, Card, Event, Shout, Spin
from cranium.engine.rules import ORDINARY, RESULTS, SHOUTED, UNANSWERED, WILD, Character
from cranium.engine.scenario import Scenario
from cranium.engine.state import Phase, State


def outcomes(scenario: Scenario, state: State) -> dict[Event, float]:
    """Every event that chance can bring now, with its probability. Empty at a choice."""
    timer, odds = scenario.timer, list[float]()
    match state.phase:
        case Phase.SPIN:
            ordinary = state.ground(scenario.board) == ORDINARY
            lights = timer.light_odds[: len(timer.lights)] if ordinary else np.ones(1)
            odds = np.outer([(1 - timer.wild) / 4] * 4 + [timer.wild], lights).ravel().tolist()
        case Phase.CARD:
            share = scenario.cards.club_share[state.character]
            odds = [1 - share, share]
        case Phase.ANSWER:
            odds = _once_turned_over(scenario, state)[:UNANSWERED].tolist()
        case Phase.SHOUT:
            odds = _once_turned_over(scenario, state)[UNANSWERED:].tolist()
    return {event: p for event, p in zip(state.allowed(scenario), odds, strict=False) if p}


class Dice:
    """Draws a game's events exactly as self-play does, one step at a time."""

    def __init__(self, scenario: Scenario, key: int) -> None:
        self._scenario, self._key = scenario, key
        self._spin_edges = chance.spin_edges(scenario.timer.wild, scenario.timer.light_odds)

    def roll(self, state: State) -> Event:
        bits = luck.word(self._key, state.clock)
        ground = state.ground(self._scenario.board)
        if state.phase == Phase.SPIN:
            face, lights = map(int, chance.spin(bits, self._spin_edges))
            character = None if face == WILD else Character(face)
            return Spin(character, rules.lights_that_count(ground, lights))
        odds = self._scenario.odds[state.position.team, rules.deck_for(ground), state.character]
        result = _result(bits, odds)
        if state.phase == Phase.CARD:
            return Card(club=result >= UNANSWERED)
        if (result >= UNANSWERED) != (state.phase == Phase.SHOUT):
            # A real card was turned over, and it is not the kind that this turn's word held.
            bits = luck.word(self._key, state.clock + luck.SECOND_CARD)
            result = _result(bits, _once_turned_over(self._scenario, state))
        if result < UNANSWERED:
            return Answer(result)
        return Shout(result - SHOUTED if result >= SHOUTED else None)

    def for_choice(self, state: State) -> float:
        """The number from 0 to 1 that the chooser may use for this choice."""
        clock = luck.choice_clock(state.clock, rules.CHOICES.index(state.phase))
        return luck.fraction(luck.word(self._key, clock))


def _result(bits: int, odds: Floats) -> int:
    return int(chance.card_result(chance.card_luck(bits), chance.edges_of(odds)))


def _once_turned_over(scenario: Scenario, state: State) -> Floats:
    """The chance of each result, now that the card is known to be a Club card or not."""
    if state.phase == Phase.SHOUT:
        odds = np.zeros(RESULTS)
        chance.fill_club_odds(scenario.rates, state.character, 1, odds)
        return odds
    deck = rules.deck_for(state.ground(scenario.board))
    odds = scenario.odds[state.position.team, deck, state.character].copy()
    odds[UNANSWERED:] = 0
    return np.asarray(odds / odds.sum())
