"""A player whose plan is worked out afresh from the true rates of each game's teams."""

from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import Bot, View
from cranium.engine.bots.plan import Plan, Words


class Planner:
    """Every seat's plan for some rates. Oracles at one table share it, and so share each solve."""

    def __init__(self, solve: Callable[[Floats], Words]) -> None:
        self._solve, self._in_use = solve, WeakValueDictionary[bytes, Words]()

    def __call__(self, rates: Floats) -> Words:
        if (plans := self._in_use.get(key := rates.tobytes())) is None:
            plans = self._in_use[key] = self._solve(rates)
        return plans

    def __deepcopy__(self, _: Any) -> "Planner":
        return self

    def __reduce__(self) -> Any:
        return Planner, (self._solve,)


class Oracle(Bot):
    """Whoever asks it to choose must first have it `meet` the game's rates."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner

    def meet(self, rates: Floats) -> None:
        """By team, deck and character."""
        self._plans = self._planner(rates)

    def choose(self, view: View) -> int:
        return Plan(self._plans[view.me]).choose(view)
