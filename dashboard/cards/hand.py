"""The cards that somebody has in hand, and the clock that they are played against."""

from typing import Any, Self

from msgspec import Struct

from cranium.dashboard.cards import attempts
from cranium.dashboard.cards.attempts import Attempt
from cranium.dashboard.cards.box import Box
from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.face import view
from cranium.dashboard.rooms import Action, Clock
from cranium.engine import CraniumError, checks


class Answer(Action):
    card: int
    text: str


class Pass(Action):
    card: int


class Overrule(Action):
    """The player says "I was right"."""

    card: int


class Hand(Struct):
    """One card, or a Rally's three. It has no clock until the player begins."""

    cards: list[str]  # their ids
    attempts: list[Attempt]
    clock: Clock | None = None

    @classmethod
    def of(cls, cards: list[Card], seeds: list[int], **more: Any) -> Self:
        return cls([card.id for card in cards], list(map(Attempt, seeds)), **more)

    @property
    def done(self) -> bool:
        return all(attempt.result != "open" for attempt in self.attempts)

    @property
    def marks(self) -> list[bool]:
        return [attempt.result == "right" for attempt in self.attempts]

    @property
    def score(self) -> int:
        return sum(attempt.score for attempt in self.attempts)

    def goes(self, box: Box) -> list[tuple[Card, Attempt]]:
        """Each card with the go at it. None, if a card has left the box with its deck."""
        cards = [card for card in map(box.get, self.cards) if card]
        whole = len(cards) == len(self.cards)
        return list(zip(cards, self.attempts, strict=True)) if whole else []

    def faces(self, box: Box) -> list[dict[str, Any]]:
        """What the player may see: nothing while the clock waits."""
        if not self.clock or not (self.clock.running or self.done):
            return []
        return [view(card, attempt, self.clock.spent) for card, attempt in self.goes(box)]

    def obey(self, box: Box, action: Answer | Pass | Overrule) -> None:
        goes = self.goes(box)
        if not (self.clock and (self.clock.running or self.done)):
            raise CraniumError("the clock has stopped, so that did not count")
        card, attempt = goes[checks.whole("card", action.card, 0, len(goes) - 1, CraniumError)]
        match action:
            case Answer(text=text):
                attempt = attempts.answer(card, attempt, text, self.clock.spent)
            case Pass():
                attempt = attempts.give_up(attempt)
            case Overrule():
                attempt = attempts.overrule(card, attempt)
        self.attempts[action.card] = attempt
        self.clock.running = not self.done

    def time_out(self) -> bool:
        """If the clock has rung, what is still open is missed. True if it has."""
        if rung := bool(self.clock and self.clock.rung):
            self.attempts = list(map(attempts.give_up, self.attempts))
        return rung
