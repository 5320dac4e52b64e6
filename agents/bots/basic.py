"""The two bots that every other is measured against."""

from collections.abc import Sequence

from cranium.engine import checks, rules
from cranium.engine.arrays import Floats
from cranium.engine.bots.bot import OPTION_COUNTS, OPTION_TABLE, Bot, View
from cranium.engine.bots.plan import Plan
from cranium.engine.errors import CraniumError
from cranium.engine.jit import shared
from cranium.engine.rules import MOVE, STAY_CHOICE
from cranium.engine.scenario import Scenario

TIE = 1e-9  # scores this close differ only by rounding, such as the order of a sum


class Random(Bot):
    """Chooses evenly among the legal options."""

    def choose(self, view: View) -> int:
        return view.options[int(view.luck * len(view.options))]


class Greedy(Bot):
    """Knows its true rates, picks its best deck, and always moves."""

    knows_rates = True
    picks_best_rate = True  # which the kernel can look up, even for strangers

    def choose(self, view: View) -> int:
        if view.kind == STAY_CHOICE:
            return MOVE
        return highest(view.rates[rules.deck_for(view.ground)], view.options)

    def as_plan(self, scenario: Scenario, seat: int) -> Plan:
        return Plan.of_best(scenario.board, scenario.rates[seat].tolist())


def setting(name: str, value: float) -> float:
    """A built-in bot's setting, checked."""
    return checks.number(name, value, -1000, 1000, CraniumError)


@shared
def highest(scores: Floats, options: Sequence[int]) -> int:
    """The option with the highest score; of equals, the first."""
    best, top = options[0], scores[options[0]]
    for option in options:  # with no branch, which would be guessed wrong half the time
        score = scores[option]
        best, top = best + (option - best) * (score > top), max(top, score)
    return best


@shared
def best_option(scores: Floats, view: View) -> int:
    """The option with the highest `scores[option]`. The view's luck picks evenly among equals."""
    if view.options[-1] >= len(scores):  # compiled, nothing else would check
        raise IndexError("best_option needs a score for every option")
    top, equals = scores[view.options[0]], 0
    for option in view.options:
        top = max(top, scores[option])
    for option in view.options:
        equals |= (not scores[option] < top - TIE) << option
    return int(OPTION_TABLE[equals, int(view.luck * OPTION_COUNTS[equals])])
