"""What can be counted in Crystal Clans: the styles in a hand."""

from collections.abc import Sequence
from math import comb

from cranium.engine.shelf.crystal_clans.cards import Unit


def holds_style(units: Sequence[Unit], style: int, cards: int) -> float:
    """The chance that so many cards, dealt at random from these, include that style."""
    others = sum(unit.style != style for unit in units)
    return 1 - comb(others, cards) / comb(len(units), cards)
