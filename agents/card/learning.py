"""From examples to a short list of rules.

Small forests propose conditions: every node of every tree is one. Trees split for purity, though,
and a card is judged by win chance, so the rules are then picked by what they save, one at a time.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import numpy as np

from cranium.agents.card.examples import ACTIONS, Examples
from cranium.agents.card.rules import FEATURES, Bounds, Rule

_DEPTH = 3  # the most conditions in a rule
_WORTH_A_RULE = 2e-5  # of win chance
_WORDINESS = 0.9  # a rule with one more condition must save about a tenth more
_TIE = 1e-9

Condition = tuple[tuple[str, Bounds], ...]


def learn(
    by_section: Mapping[str, Examples], usual: Mapping[str, tuple[int, ...]], exceptions: int
) -> list[Rule]:
    """A default for each section, the `usual` one unless another is better, and some exceptions."""
    drafts = [_Draft(section, examples, usual[section]) for section, examples in by_section.items()]
    for _ in range(exceptions):
        if (draft := max(drafts, key=lambda draft: draft.merit)).merit < _WORTH_A_RULE:
            break
        draft.add_best()
    return [rule for draft in drafts for rule in draft.rules]


class _Draft:
    """One section's rules so far. A new one goes on top."""

    def __init__(self, section: str, examples: Examples, usual: tuple[int, ...]) -> None:
        self._section, self._loss = section, examples.often[:, None] * examples.cost
        self._bias = _TIE * np.array([action != usual for action in ACTIONS[section]])
        default = int((self._loss.sum(axis=0) + self._bias).argmin())
        self.rules, self._lost = [self._rule(default, ())], self._loss[:, default]
        worth_a_look = self._lost.sum() >= _WORTH_A_RULE
        self._conditions = sorted({*_proposals(examples)} if worth_a_look else {()}, key=repr)
        bounds = np.array([self._rule(default, when).bounds for when in self._conditions])
        looks = examples.features
        self._fits = np.array([((b[:, 0] <= looks) & (looks <= b[:, 1])).all(1) for b in bounds])
        self._fits[[not when for when in self._conditions]] = False
        self._weigh()

    def add_best(self) -> None:
        condition, action = self._best
        self.rules.insert(0, self._rule(action, self._conditions[condition]))
        self._lost = np.where(self._fits[condition], self._loss[:, action], self._lost)
        self._weigh()

    def _weigh(self) -> None:
        saved = self._fits @ (self._lost[:, None] - self._loss) - self._bias
        ends = [sum(2 - bounds.count(None) for _, bounds in when) for when in self._conditions]
        merits = saved * _WORDINESS ** np.array(ends)[:, None]
        self.merit, self._best = merits.max(), divmod(int(merits.argmax()), merits.shape[1])

    def _rule(self, action: int, when: Condition) -> Rule:
        picks = (option.key for option in ACTIONS[self._section][action])
        return Rule(self._section, *picks, **dict(when))


def _proposals(examples: Examples) -> Iterator[Condition]:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    looks, often, cost = examples
    small = {"max_depth": _DEPTH, "max_features": 0.5, "bootstrap": False, "random_state": 0}
    at_stake = often * cost.mean(axis=1)
    forests = (
        RandomForestClassifier(12, **small).fit(looks, cost.argmin(axis=1), at_stake),
        RandomForestRegressor(12, **small).fit(looks, cost / cost.max(), often),
    )
    for forest in forests:
        for tree in forest.estimators_:
            for when in _nodes(tree.tree_, 0, {}):
                for count in range(len(when) + 1):
                    yield from combinations(sorted(when.items()), count)


def _nodes(tree: Any, node: int, when: dict[str, Bounds]) -> Iterator[dict[str, Bounds]]:
    yield when
    if tree.children_left[node] >= 0:
        feature, cut = FEATURES[tree.feature[node]], int(np.floor(tree.threshold[node]))
        low, high = when.get(feature, (None, None))
        yield from _nodes(tree, tree.children_left[node], when | {feature: (low, cut)})
        yield from _nodes(tree, tree.children_right[node], when | {feature: (cut + 1, high)})
