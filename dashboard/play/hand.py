"""The cards in play, and the go at each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from cranium.dashboard import cards
from cranium.dashboard.cards import Attempt, Box, Card


@dataclass
class Hand:
    """One card, or a Rally's three. `practice` is the go at an example, while one is on show."""

    cards: list[Card]
    attempts: list[Attempt]
    practice: tuple[Card, Attempt] | None = None

    @property
    def done(self) -> bool:
        return all(attempt.result != "open" for attempt in self.attempts)

    @property
    def right(self) -> int:
        return sum(attempt.result == "right" for attempt in self.attempts)

    @property
    def on_show(self) -> list[tuple[Card, Attempt]]:
        if self.practice:
            return [self.practice]
        return list(zip(self.cards, self.attempts, strict=True))

    def change(self, index: int, attempt: Attempt) -> None:
        if self.practice:
            self.practice = self.practice[0], attempt
        else:
            self.attempts[index] = attempt

    def give_up(self) -> None:
        self.attempts = list(map(cards.give_up, self.attempts))

    def verdicts(self) -> list[str]:
        """For the log."""
        return [
            f"{card.activity.label}: {card.answer} ({_verdict(attempt)})"
            for card, attempt in self.on_show
        ]

    def to_dict(self) -> dict[str, Any]:
        goes = [*zip(self.cards, self.attempts, strict=True), *filter(None, [self.practice])]
        return {
            "goes": [[card.id, attempt.to_dict()] for card, attempt in goes],
            "practising": self.practice is not None,
        }

    @staticmethod
    def ids(stored: Mapping[str, Any]) -> list[str]:
        return [card for card, _ in stored["goes"]]

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any], box: Box) -> Self | None:
        """None if a card has left the box, as when its deck was removed."""
        found = [(box.get(name), Attempt.from_dict(attempt)) for name, attempt in stored["goes"]]
        goes = [(card, attempt) for card, attempt in found if card]
        if len(goes) < len(found):
            return None
        practice = goes.pop() if stored["practising"] else None
        return cls([card for card, _ in goes], [attempt for _, attempt in goes], practice)


def _verdict(attempt: Attempt) -> str:
    if attempt.overruled:
        return f"you overruled the judge on “{attempt.said[-1]}”"
    return "right" if attempt.result == "right" else "missed"
