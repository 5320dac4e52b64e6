"""The box of cards, and dealing from it."""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from cranium.dashboard.cards.activities import ACTIVITIES, Activity
from cranium.dashboard.cards.card import Card, Level
from cranium.engine import Character

_DATA = Path(__file__).parent / "data"


class Box:
    """The cards that come with the game, and any `own` cards, but no example or retired card."""

    def __init__(self, own: Iterable[Card] = ()) -> None:
        built_in = (card for pile in _piles() for card in pile[1:] if not card.retired)
        self._cards = {card.id: card for card in (*built_in, *own)}
        # Dealing asks about each kind of card, not each card, so a large box costs little more.
        self._sorted = [self._cards[card_id] for card_id in sorted(self._cards)]
        self._places = {card.id: place for place, card in enumerate(self._sorted)}
        kinds = [(c.activity.key, c.described, c.level, c.deck) for c in self._sorted]
        samples = dict(zip(kinds, self._sorted, strict=True))
        numbers = {kind: number for number, kind in enumerate(samples)}
        self._samples, self._kinds = samples, np.array([numbers[kind] for kind in kinds])

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.values())

    def __len__(self) -> int:
        return len(self._cards)

    def get(self, card_id: str) -> Card | None:
        """Any card by its id, even an example or a retired one. None if its deck was removed."""
        return self._cards.get(card_id) or _undealt().get(card_id)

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
        level: Level | None = None,
        sound: bool = True,
        pictures: bool = True,
        race: bool = False,
        prefer: str = "",
    ) -> list[Card]:
        """`count` cards, each of the activity that has waited longest for its turn.

        `seen` has the ids dealt so far, oldest first. None comes again until all the others that
        the options allow have, and then the oldest come first. With no `level`, Kids and Normal
        are mixed. Own cards suit every level. `race` is for a Club card. The unseen cards of the
        own deck named by `prefer` are dealt before any others.
        """
        last_seen = np.full(len(self), -1)
        times = {card_id: time for time, card_id in enumerate(seen) if card_id in self._places}
        last_seen[[self._places[card_id] for card_id in times]] = [*times.values()]
        left = self._where(lambda c: _suits(c, sound, pictures, race) and self._is_at(c, level))
        left &= self._where(lambda card: card.activity.character == character)
        preferred = self._where(lambda card: bool(prefer) and card.deck == prefer)
        activities = [
            self._where(partial(_is_of, activity))
            for activity in ACTIVITIES.values()
            if activity.character == character
        ]
        random = Random(f"deal {seed}")
        random.shuffle(activities)  # which settles ties
        hand: list[Card] = []
        for _ in range(count):
            unseen = left & (last_seen < 0)
            pool = next(cards for cards in (unseen & preferred, unseen, left) if cards.any())
            on_offer = [cards for cards in activities if (cards & pool).any()]
            places = np.flatnonzero(pool & min(on_offer, key=lambda cards: last_seen[cards].max()))
            if not unseen.any():
                places = places[last_seen[places].argsort()][: len(places) // 2 + 1]
            place = places[random.randrange(len(places))]
            hand.append(self._sorted[place])
            left[place], last_seen[place] = False, last_seen.max() + 1
        return hand

    def _where(self, test: Callable[[Card], bool]) -> NDArray[np.bool_]:
        return np.array([*map(test, self._samples.values())], np.bool_).take(self._kinds)

    def _is_at(self, card: Card, level: Level | None) -> bool:
        """Normal cards stand in where a level has none of their kind."""
        if card.deck or not level:
            return card.level != "expert"
        stocked = (card.activity.key, card.described, level, "") in self._samples
        return card.level == (level if stocked else "normal")


@cache
def our_box() -> Box:
    """With no own cards. It takes a moment to read, so everybody shares one."""
    return Box()


def example(activity: Activity, described: bool = False) -> Card:
    """The card to practise on, untimed, before an activity's first real one."""
    firsts = [pile[0] for pile in _piles() if pile[0].activity == activity]
    return next((card for card in firsts if card.described == described), firsts[0])


def _is_of(activity: Activity, card: Card) -> bool:
    return card.activity is activity


def _suits(card: Card, sound: bool, pictures: bool, race: bool) -> bool:
    activity = card.activity
    if (activity.needs_hearing and not sound) or (race and not activity.races):
        return False
    if card.described:  # ours only stand in for pictures, but an own deck is there to be played
        return not pictures or bool(card.deck)
    return pictures or not activity.picture


@cache
def _undealt() -> dict[str, Card]:
    return {card.id: card for pile in _piles() for card in pile if card is pile[0] or card.retired}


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
