"""`bayes`: it believes what `belief` works out, and takes what `weighing` finds worth the most."""

import copy
from dataclasses import asdict, replace

import numpy as np

from cranium.agents.bots import belief, weighing
from cranium.agents.bots.bands import bands
from cranium.agents.bots.basic import TIE, highest, setting
from cranium.agents.bots.belief import Mind
from cranium.agents.bots.weighing import REASONS
from cranium.engine import checks, rules
from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots.bot import Bot, Briefing, Seen, View
from cranium.engine.parts import Population
from cranium.engine.rules import (
    CLUB,
    MAIN,
    MOVE,
    ORDINARY,
    STAY,
    STAY_CHOICE,
    UNANSWERED,
    Character,
)


class Bayes(Bot):
    """Its settings are the weights of `weighing.REASONS`, which `train` fits.

    Any field of `[population]` may be given too, to use in place of the scenario's as the prior.
    """

    ranges = (("extra_turn", 0.0, 2.0), ("spite", 0.0, 2.0))

    rates: Floats
    worth: Floats
    club_share: Floats
    picked: Ints
    club_extra_turn: float
    turns_left: Floats

    def __init__(
        self,
        extra_turn: float = REASONS["extra_turn"],
        spite: float = REASONS["spite"],
        *,
        progress: float = REASONS["progress"],
        shouting: float = REASONS["shouting"],
        caution: float = REASONS["caution"],
        curiosity: float = REASONS["curiosity"],
        patience: float = REASONS["patience"],
        strong_first: float = REASONS["strong_first"],
        **prior: float,
    ) -> None:
        given = progress, extra_turn, shouting, spite, caution, curiosity, patience, strong_first
        for name, weight in zip(REASONS, given, strict=True):
            setattr(self, name, setting(name, weight))
        self.prior = checks.table("bayes", prior, [*REASONS, *asdict(Population())])
        Population(**prior)  # refuses a bad value now

    def start(self, briefing: Briefing) -> None:
        self.priors = [replace(one, **self.prior) for one in briefing.populations]
        # One that release 0.1.0 pickled has only two of the settings.
        self.weights = np.array([getattr(self, name, usual) for name, usual in REASONS.items()])
        belief.begin(self, briefing, self.priors)
        weighing.begin(self, briefing)

    def observe(self, seen: Seen) -> None:
        belief.take_in(self, seen)

    def choose(self, view: View) -> int:
        if len(view.options) == 1:
            return view.options[0]
        weighing.weigh(self, view)
        return weighing.best(self, view)

    def beliefs(self) -> Floats:
        mind: Mind = copy.deepcopy(self)  # being watched must not change its play
        teams = range(len(mind.rates))
        for _ in range(3):  # the rates and the races' times depend on each other
            belief.picture_races(mind)
            for team in teams:
                belief.rethink(mind, team)
        right, tries = np.moveaxis(np.array([belief.counts(mind, team) for team in teams]), 2, 0)
        tries[:, CLUB] = mind.results[0, MAIN, UNANSWERED:].sum(axis=0)
        low, high = bands(right, tries, self.priors)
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
        shares = self.club_share * (view.ground == ORDINARY)
        if outdone and shares[option] > shares[best] and self.club_extra_turn:
            return f"{name} (about {rates[option]:.0%}) has Club cards, which earn an extra turn."
        if outdone and shares[option] == shares[best]:
            return f"{name} (about {rates[option]:.0%}) is worth finding out about."
        if outdone:
            rival = Character(best).label
            return f"{name} (about {rates[option]:.0%}) beats {rival} once Club cards are counted."
        if np.ptp(rates[list(view.options)]) <= TIE:
            if np.ptp(self.worth[list(view.options)]) <= TIE:
                return f"Nothing tells its decks apart yet, so {name} will do."
            kind = "with" if self.club_share[option] else "without"
            return f"Its rates look alike so far, and these lights favour a deck {kind} Club cards."
        return f"{name} is its best deck on the evidence so far, at about {rates[option]:.0%}."
