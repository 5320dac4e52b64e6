"""A go at a card: what has been said so far, and how it has come out. All of it is pure."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial, reduce
from typing import Any, Literal

from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.judge import is_anagram, letters, matches

READY = "ready"  # what starts the spelling in Team Gnilleps
LONGEST_ANSWER = 500  # characters; more are cut off
MOST_GUESSES = 100

Result = Literal["open", "right", "wrong"]


@dataclass(frozen=True)
class Attempt:
    """`seed` shuffles the options and varies the show. It stays on the server."""

    seed: int
    said: tuple[str, ...] = ()
    result: Result = "open"
    overruled: bool = False

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"said": list(self.said)}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Attempt":
        return cls(stored["seed"], tuple(stored["said"]), stored["result"], stored["overruled"])


def answer(card: Card, attempt: Attempt, text: str) -> Attempt:
    """The attempt after the player says `text`. What is no answer at all changes nothing."""
    text = text[:LONGEST_ANSWER].strip()
    if attempt.result != "open" or not text:
        return attempt
    if card.activity.key == "mindmeld" and "," in text:  # several words in one breath
        return reduce(partial(answer, card), text.split(","), attempt)
    step = {"type": _guess, "choose": _choose, "spell": _spell}[card.activity.form]
    return step(card, attempt, text)


def give_up(attempt: Attempt) -> Attempt:
    """The time has run out, the player passes, or a rival has shouted first."""
    return replace(attempt, result="wrong") if attempt.result == "open" else attempt


def can_overrule(card: Card, attempt: Attempt) -> bool:
    """Only typed words leave the judge any room to be mistaken. With unlimited guesses, the player
    need not give the card up first.
    """
    refused = attempt.result == "wrong" or (attempt.result == "open" and not card.activity.tries)
    return refused and card.activity.form == "type" and bool(attempt.said)


def overrule(card: Card, attempt: Attempt) -> Attempt:
    """The player says "I was right"."""
    if not can_overrule(card, attempt):
        return attempt
    return replace(attempt, result="right", overruled=True)


def options(card: Card) -> tuple[str, ...]:
    """What there is to choose from, in an order that says nothing."""
    if card.activity.key == "polygraph":
        return ("True", "False")
    return tuple(sorted(card.answers + card.wrong))


def backwards(card: Card) -> str:
    return letters(card.answer)[::-1]


def _guess(card: Card, attempt: Attempt, text: str) -> Attempt:
    if text.casefold() in map(str.casefold, attempt.said):
        return attempt
    said = (*attempt.said, text)
    if _is_right(card, text):
        return replace(attempt, said=said, result="right")
    spent = len(said) >= (card.activity.tries or MOST_GUESSES)
    return replace(attempt, said=said, result="wrong" if spent else "open")


def _is_right(card: Card, text: str) -> bool:
    key = card.activity.key
    if key == "zelpuz":
        return is_anagram(text, card.answer, card.also)
    question = card.prompt if key == "factoid" else ""
    picture, mime = card.activity.picture, key in ("cameo", "sideshow")
    return matches(text, card.answers + card.also, question, picture=picture, mime=mime)


def _choose(card: Card, attempt: Attempt, text: str) -> Attempt:
    picked = set(text.split("\n"))
    if len(picked) != len(card.answers) or not picked.issubset(options(card)):
        return attempt
    result: Result = "right" if picked == set(card.answers) else "wrong"
    return replace(attempt, said=tuple(sorted(picked)), result=result)


def _spell(card: Card, attempt: Attempt, text: str) -> Attempt:
    """`said` is READY and then the player's letters. The computer's lie between those."""
    begun = attempt.said or (READY,)  # a letter begins it too, in case READY was lost on the way
    if text == READY:
        return replace(attempt, said=begun)
    if len(letter := letters(text)) != 1:
        return attempt
    mine, said = backwards(card)[::2], (*begun, letter)
    if letter != mine[len(said) - 2]:
        return replace(attempt, said=said, result="wrong")
    return replace(attempt, said=said, result="right" if len(said) > len(mine) else "open")
