"""A strategy card as a bot."""

from collections.abc import Sequence
from functools import reduce
from os import PathLike
from pathlib import Path

import numpy as np

from cranium.agents.card.rules import (
    FEATURES,
    RIVAL_FEATURES,
    SECTIONS,
    Rule,
    features,
    progress_on,
    section_of,
)
from cranium.engine.bots.bot import Bot, Briefing, View
from cranium.engine.bots.plan import Plan
from cranium.engine.bots.tabulation import by_own_place
from cranium.engine.errors import BotError, shown
from cranium.engine.io import files
from cranium.engine.scenario import Scenario
from cranium.engine.solver import solving

VERSION = 1
_FEATURES = len(FEATURES)


class StrategyCard(Bot):
    """Follows the first rule that fits."""

    def __init__(self, rules: Sequence[Rule], version: int = VERSION) -> None:
        if version != VERSION:
            raise BotError(f"this release reads cards of version {VERSION}, not {shown(version)}")
        order = list(SECTIONS)
        self.rules = tuple(sorted(rules, key=lambda rule: order.index(rule.section)))
        if missing := SECTIONS.keys() - {rule.section for rule in rules if not rule.when}:
            raise BotError(f"a card needs a {min(missing)} rule with no conditions")
        # The rules again as arrays, with which `choose` compiles.
        self.sections = np.array([order.index(rule.section) for rule in self.rules])
        self.bounds = np.array([rule.bounds for rule in self.rules], np.int16)
        self.picks = np.array([(rule.options * 4)[:4] for rule in self.rules], np.int8)

    def start(self, briefing: Briefing) -> None:
        board = briefing.board
        self.spaces, self.stops = board.spaces, np.array(board.stops)
        self.progress = np.array(progress_on(board))

    def choose(self, view: View) -> int:
        section = section_of(view.kind, view.ground)
        seen = features(view.places, view.me, view.lights, self.progress, self.stops, self.spaces)
        for rule in range(len(self.sections)):
            fits, feature = self.sections[rule] == section, 0
            while fits and feature < _FEATURES:
                low, high = self.bounds[rule, feature, 0], self.bounds[rule, feature, 1]
                fits, feature = low <= seen[feature] <= high, feature + 1
            for rank in range(4 if fits else 0):
                for option in view.options:
                    if option == self.picks[rule, rank]:
                        return option
        return view.options[0]

    def as_plan(self, scenario: Scenario, seat: int) -> Plan | None:
        if not any(name in RIVAL_FEATURES for rule in self.rules for name, _ in rule.when):
            return by_own_place(self, scenario, seat)
        if solving.state_count(scenario) > solving.MAX_STATES:
            return None
        # Of its rivals a card heeds only the leader's progress, so a small table fills the large.
        progress = np.array(progress_on(scenario.board)[:-1])
        _, leaders = np.unique(progress, return_index=True)
        words = [by_own_place(_Facing(self, int(at)), scenario, seat).words for at in leaders]
        rivals = list(np.indices([len(progress)] * len(scenario.teams), sparse=True))
        own = rivals.pop(seat)
        return Plan(np.array(words)[reduce(np.maximum, (progress[at] for at in rivals)), own])

    def sentences(self) -> dict[str, list[str]]:
        """Each section's title and its rules, in a player's words."""
        return {
            title: [
                rule.sentence(after_others=number > 0)
                for number, rule in enumerate(r for r in self.rules if r.section == section)
            ]
            for section, title in SECTIONS.items()
        }

    def to_python(self) -> str:
        """A file in which `Card` is this card."""
        return "\n".join(
            [
                '"""A strategy card. In each section, the first rule that fits is followed."""\n',
                "from cranium.agents.card import Rule, StrategyCard\n",
                "RULES = [",
                *(f"    {rule!r}," for rule in self.rules),
                "]",
                f"Card = StrategyCard(RULES, version={VERSION})\n",
            ]
        )

    def save(self, path: str | PathLike[str]) -> None:
        files.write(Path(path), self.to_python())

    def __str__(self) -> str:
        return "\n".join(
            "\n  ".join([title, *sentences]) for title, sentences in self.sentences().items()
        )


class _Facing(Bot):
    """A card that finds every rival at one place."""

    def __init__(self, card: StrategyCard, rivals: int) -> None:
        self.card, self.rivals = card, rivals

    def start(self, briefing: Briefing) -> None:
        self.card.start(briefing)

    def choose(self, view: View) -> int:
        places = [p if seat == view.me else self.rivals for seat, p in enumerate(view.places)]
        return self.card.choose(view._replace(places=places))
