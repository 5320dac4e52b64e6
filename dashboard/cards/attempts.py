"""A go at a card: what has been said so far, and how it has come out. All of it is pure."""

from dataclasses import dataclass, replace
from typing import Literal

from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.judge import is_right, letters, listed

READY = "ready"  # what starts the spelling in Team Gnilleps
LONGEST_ANSWER = 500  # characters; more are cut off
MOST_GUESSES = 100
BEST_SCORE, LEAST_SCORE = 100, 40  # for a right answer, which loses a point each second

Result = Literal["open", "right", "wrong"]


@dataclass(frozen=True)
class Attempt:
    """`seed` shuffles the options and varies the show. It stays on the server."""

    seed: int
    said: tuple[str, ...] = ()
    result: Result = "open"
    overruled: bool = False
    score: int = 0


def answer(card: Card, attempt: Attempt, text: str, elapsed: float = 0) -> Attempt:
    """The attempt after `text` is said, `elapsed` seconds in. A blank changes nothing."""
    text = text[:LONGEST_ANSWER].strip()
    if attempt.result != "open" or not text:
        return attempt
    if card.activity.key == "mindmeld":  # there may be several words in one breath
        for guess in listed(card, text, (card.tries or 0) - len(attempt.said)):
            attempt = _guess(card, attempt, guess)
    else:
        step = {"type": _guess, "choose": _choose, "spell": _spell}[card.activity.form]
        attempt = step(card, attempt, text)
    score = max(BEST_SCORE - int(elapsed), LEAST_SCORE)
    return replace(attempt, score=score) if attempt.result == "right" else attempt


def give_up(attempt: Attempt) -> Attempt:
    """The time has run out, the player passes, or a rival has shouted first."""
    return replace(attempt, result="wrong") if attempt.result == "open" else attempt


def can_overrule(card: Card, attempt: Attempt) -> bool:
    """Only typed words leave the judge any room to be mistaken. With unlimited guesses, the player
    need not give the card up first.
    """
    refused = attempt.result == "wrong" or (attempt.result == "open" and not card.tries)
    return refused and card.activity.form == "type" and bool(attempt.said)


def overrule(card: Card, attempt: Attempt) -> Attempt:
    """The player says "I was right"."""
    if not can_overrule(card, attempt):
        return attempt
    return replace(attempt, result="right", overruled=True, score=LEAST_SCORE)


def options(card: Card) -> tuple[str, ...]:
    """What there is to choose from, in an order that says nothing."""
    if card.activity.key == "polygraph":
        return ("True", "False")
    return tuple(sorted(card.answers + card.wrong))


def backwards(card: Card) -> str:
    return letters(card.answer)[::-1]


def _guess(card: Card, attempt: Attempt, text: str) -> Attempt:
    if attempt.result != "open" or text.casefold() in map(str.casefold, attempt.said):
        return attempt
    said = (*attempt.said, text)
    if is_right(card, text):
        return replace(attempt, said=said, result="right")
    spent = len(said) >= (card.tries or MOST_GUESSES)
    return replace(attempt, said=said, result="wrong" if spent else "open")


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
