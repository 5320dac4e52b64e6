"""The box of cards, and dealing from it."""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from cranium.dashboard.cards.activities import ACTIVITIES, Activity
from cranium.dashboard.cards.card import Card
from cranium.engine import Character

_DATA = Path(__file__).parent / "data"


class Box:
    """The cards that come with the game, and any `own` cards. Examples are not among them."""

    def __init__(self, own: Iterable[Card] = ()) -> None:
        built_in = (card for pile in _piles() for card in pile[1:])
        self._cards = {card.id: card for card in (*built_in, *own)}
        # Dealing asks about each kind of card, not each card, so a large box costs little more.
        self._sorted = [self._cards[card_id] for card_id in sorted(self._cards)]
        self._places = {card.id: place for place, card in enumerate(self._sorted)}
        kinds = [(card.activity.label, card.described, card.deck) for card in self._sorted]
        samples = dict(zip(kinds, self._sorted, strict=True))
        numbers = {kind: number for number, kind in enumerate(samples)}
        self._samples, self._kinds = [*samples.values()], np.array([numbers[k] for k in kinds])

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.values())

    def __len__(self) -> int:
        return len(self._cards)

    def get(self, card_id: str) -> Card | None:
        """A card or an example by its id; None if it has gone, as when its deck was removed."""
        examples = (pile[0] for pile in _piles() if pile[0].id == card_id)
        return self._cards.get(card_id) or next(examples, None)

    def counts(self) -> dict[str, int]:
        """How many cards each activity has."""
        return {key: sum(c.activity is a for c in self) for key, a in ACTIVITIES.items()}

    def deal(
        self,
        character: Character,
        seed: int,
        count: int = 1,
        seen: Iterable[str] = (),
        *,
        sound: bool = True,
        pictures: bool = True,
        race: bool = False,
        prefer: str = "",
    ) -> list[Card]:
        """`count` cards of different activities, where the options leave enough of those.

        `seen` has the ids dealt so far, oldest first. None comes again until all the others that
        the options allow have, and then the oldest come first. `race` is for a Club card. The
        unseen cards of the own deck named by `prefer` are dealt before any others.
        """

        def where(test: Callable[[Card], bool]) -> NDArray[np.bool_]:
            return np.array([test(card) for card in self._samples], np.bool_).take(self._kinds)

        last_seen = np.full(len(self), -1)
        for index, card_id in enumerate(seen):
            if card_id in self._places:
                last_seen[self._places[card_id]] = index
        left = where(
            lambda c: c.activity.character == character and _suits(c, sound, pictures, race)
        )
        preferred = where(lambda card: bool(prefer) and card.deck == prefer)
        random = Random(f"deal {seed}")
        hand: list[Card] = []
        for _ in range(count):
            unseen = left & (last_seen < 0)
            pool = np.flatnonzero(unseen & preferred if (unseen & preferred).any() else unseen)
            if not len(pool):
                pool = np.flatnonzero(left)[last_seen[left].argsort()][: left.sum() // 2 + 1]
            other = where(lambda card: all(card.activity is not held.activity for held in hand))
            pool = pool[other[pool]] if other[pool].any() else pool
            place = pool[random.randrange(len(pool))]
            hand.append(self._sorted[place])
            left[place] = False
        return hand


def example(activity: Activity, described: bool = False) -> Card:
    """The card to practise on, untimed, before an activity's first real one."""
    firsts = [pile[0] for pile in _piles() if pile[0].activity == activity]
    return next((card for card in firsts if card.described == described), firsts[0])


def _suits(card: Card, sound: bool, pictures: bool, race: bool) -> bool:
    activity = card.activity
    if (activity.needs_hearing and not sound) or (race and not activity.races):
        return False
    if card.described:  # ours only stand in for pictures, but an own deck is there to be played
        return not pictures or bool(card.deck)
    return pictures or not activity.picture


@cache
def _piles() -> list[list[Card]]:
    """The cards of each data file. The first of each is its example."""
    return [
        [
            Card.from_table(ACTIVITIES[path.stem], table)
            for table in tomllib.loads(path.read_text(encoding="utf-8"))["cards"]
        ]
        for path in sorted(_DATA.rglob("*.toml"))
    ]
