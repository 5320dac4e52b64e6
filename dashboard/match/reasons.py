"""Why a rival chose as it did, in its own voice. Every figure is one that it weighed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cranium.agents import View
from cranium.agents.bots.bayes import Bayes
from cranium.dashboard.match.memory import Witnessed, record
from cranium.engine import Character, rules
from cranium.engine.arrays import Floats
from cranium.engine.rules import CLUB, MOVE, ORDINARY, STAY, STAY_CHOICE

ALIKE = 0.01  # rates this close are not told apart


class Thought(NamedTuple):
    """A bot that has just weighed a choice, and what it took."""

    bot: Bayes
    option: int


class Person(NamedTuple):
    seat: int
    name: str  # "You", if there is only one
    cards: Sequence[Witnessed]


def reason(
    view: View, own: Thought, stranger: Thought, people: Sequence[Person], voice: Mapping[str, str]
) -> str:
    """`stranger` is the same bot, had it seen nobody play. Only where that one would choose
    otherwise is somebody's record given as the cause.
    """
    bot, option = own
    if view.kind == STAY_CHOICE:
        gain = f"looks {abs(bot.worth[STAY] - bot.worth[MOVE]):.1f} turns quicker than"
        if option == STAY:
            return f"A Rally from here {gain} moving. {voice['stay']}"
        return f"Moving {gain} a Rally from here. {voice['move']}"
    deck, rates = Character(option).label, bot.rates[view.me, rules.deck_for(view.ground)]
    if len(view.options) == 1:
        return f"Only {deck} to go, and we get {rates[option]:.0%} of those."
    best = voice["best"].format(deck=deck, rate=f"{rates[option]:.0%}")
    if view.ground != ORDINARY:
        return best

    shares, races = bot.club_share, race_odds(bot.rates)
    if (other := stranger.option) != option:
        learnt = bot.rates[:, CLUB] - stranger.bot.rates[:, CLUB]
        feared = max(people, key=lambda person: learnt[person.seat, other])
        if shares[other] and learnt[feared.seat, other] > 0:
            risk = f"so we won’t risk a {Character(other).label} Club card"
            return f"{_form(bot, feared, other, 1)}, {risk}. {deck}, then. {voice['wary']}"
        weak = min(people, key=lambda person: learnt[person.seat, option])
        if shares[option] and learnt[weak.seat, option] < 0:
            form = _form(bot, weak, option, -1)
            return f"{form}, so we fancy a {deck} Club card. {voice['bold']}"
    top = int(rates.argmax())
    if rates[option] >= rates[top] - ALIKE:
        person = max(people, key=lambda person: races[person.seat, option])
        if not (shares[option] and person.cards):
            return best
        whom = "you" if len(people) == 1 else person.name
        chance = f"{races[person.seat, option]:.0%}"
        return f"{best} If it is a Club race, we give {whom} a chance of {chance}."
    mine = races[view.me]
    if shares[option] > shares[top] or (shares[option] and mine[option] > mine[top]):
        hope = "each brings another turn, and " * bool(bot.club_extra_turn)
        return f"{deck}, for its Club cards: {hope}we expect to win {mine[option]:.0%} of them."
    if not shares[top]:
        return f"{deck}, at {rates[option]:.0%}: a Club card would do us no good now."
    return f"We would win only {mine[top]:.0%} of {Character(top).label}’s Club cards, so {deck}."


def race_odds(rates: Floats) -> Floats:
    """Each team's chance of winning a Club race, by character."""
    speeds = -np.log1p(-rates[:, CLUB])
    return np.asarray(speeds / speeds.sum(axis=0) * -np.expm1(-speeds.sum(axis=0)))


def _form(bot: Bayes, person: Person, character: int, direction: int) -> str:
    """The part of their record that points furthest up, or down. If none does, their picks."""
    deck = Character(character).label
    records = {
        f"won {{}} of {{}} {deck} races": record(person.cards, character, races=True),
        f"got {{}} of {{}} on {deck}": record(person.cards, character),
        "won {} of {} Club races": record(person.cards, None, races=True),
        "got {} of {} cards": record(person.cards, None),
    }
    # One more right and one more wrong, so that 1 of 1 does not outrank 9 of 10.
    ranks = {w: direction * (r + 1) / (n + 2) for w, (r, n) in records.items() if n}
    picked = [one.label for one in Character if bot.picked[person.seat] >> one & 1]
    if len(picked) == 1 and all(rank <= direction / 2 for rank in ranks.values()):
        return f"{person.name} have picked {picked[0]} at every wild"
    if not ranks:
        return f"{person.name} look {'strong' if direction > 0 else 'shaky'}"
    words = max(ranks, key=ranks.__getitem__)
    return f"{person.name} have {words.format(*records[words])}"
