"""A function or a scikit-learn estimator over the environments' observation, as a bot."""

import copy
from typing import Any, Self

import numpy as np

from cranium.engine.arrays import Floats, Ints
from cranium.engine.bots import observation
from cranium.engine.bots.bot import Bot, Briefing, Seen, View
from cranium.engine.bots.observation import MASKS, Vector
from cranium.engine.errors import BotError, shown
from cranium.engine.rules import OPTIONS, ORDINARY, SHOUTED, STAY_CHOICE


def is_policy(thing: object) -> bool:
    return not isinstance(thing, type) and (callable(thing) or _is_estimator(thing))


class PolicyBot(Bot):
    """Asks a function or a fitted estimator, about many games at once.

    A function is given `observation` and `action_mask` in a dictionary, with a row for each game,
    and an estimator is given `observation` alone. For each row, the answer is an action, or a score
    for each of the six. The legal action with the best score is taken, and luck picks among equals.
    """

    def __init__(self, policy: Any, knows_rates: bool = False, name: str | None = None) -> None:
        if not is_policy(policy):
            raise BotError(f"a policy is a function or a fitted estimator, not {shown(policy)}")
        own = getattr(policy, "__name__", type(policy).__name__)
        self.policy, self.name = policy, name or (own if own.isidentifier() else "policy")
        self.knows_rates = bool(knows_rates)  # type: ignore[misc]

    def __deepcopy__(self, _: object) -> Self:
        """Games share the policy, which may be large."""
        twin = copy.copy(self)
        if hasattr(self, "tally"):
            twin.tally = self.tally.copy()
        return twin

    def start(self, briefing: Briefing) -> None:
        self.board = np.array([briefing.board.grounds, briefing.board.stops])
        self.tally: Ints = np.zeros((briefing.teams, 3, 4, 2), np.int64)
        self.size = observation.size(briefing.teams, self.knows_rates)

    def observe(self, seen: Seen) -> None:
        observation.count_card(self.tally, seen.team, seen.ground, seen.character, seen.result)

    def observe_end(self, winner: int) -> None:
        self.tally[:] = 0

    def choose(self, view: View) -> int:
        tally, vectors = self.tally.copy(), np.zeros((1, self.size), np.float32)
        if view.kind == STAY_CHOICE:  # the turn has not ended, but its result is known
            observation.count_card(tally, view.team, ORDINARY, view.club_card, SHOUTED + view.me)
        choice = view.kind, view.lights, view.me, view.team, np.array(view.places)
        observation.fill(vectors[0], *choice, self.board, tally, view.rates)
        masks = MASKS[[sum(1 << option for option in view.options)]]
        return self.actions(vectors, masks, np.array([view.luck])).item()

    def actions(self, vectors: Vector, masks: Ints, luck: Floats) -> Ints:
        """The action for each row. Whether one that the policy names is legal is left to check."""
        legal, rows = masks != 0, len(masks)
        given = self._answer(vectors, masks)
        try:
            answer = np.asarray(given)
        except ValueError:  # rows of different lengths
            answer = np.empty(0, object)
        if answer.dtype.kind not in "iuf":
            raise BotError(f"it must answer with an array of numbers, not {shown(given)}")
        if answer.shape == (rows,):
            return answer
        if answer.shape != legal.shape:
            raise BotError(
                f"asked about a batch of {rows}, it answered with the shape {answer.shape}; "
                f"expected {(rows,)} for actions, or {legal.shape} for scores"
            )
        scores = np.where(legal, answer.astype(float), -np.inf)
        if np.isnan(top := scores.max(axis=1, keepdims=True)).any():
            raise BotError("its score for a legal action is NaN")
        best = (legal & (scores == top)).cumsum(axis=1)
        return np.asarray((best > (luck * best[:, -1]).astype(int)[:, None]).argmax(axis=1))

    def _answer(self, vectors: Vector, masks: Ints) -> Any:
        model = self.policy
        if not _is_estimator(model):
            return model({"observation": vectors, "action_mask": masks})
        ways = (getattr(model, way, None) for way in ("predict_proba", "decision_function"))
        if not (score := next(filter(None, ways), None)):
            return model.predict(vectors)
        scores, classes = np.asarray(score(vectors)), np.asarray(model.classes_)
        if not set(classes.tolist()) <= set(OPTIONS):
            raise BotError(f"its classes must be actions, 0 to 5, not {shown(classes.tolist())}")
        by_action = np.full(masks.shape, -np.inf)
        by_action[:, classes.astype(int)] = scores if scores.ndim > 1 else np.outer(scores, [-1, 1])
        return by_action


def _is_estimator(thing: object) -> bool:
    return hasattr(thing, "fit") and hasattr(thing, "predict")
