"""Whether what was typed is a card's answer.

A guess is searched for the answer (`words.py`), and whatever else it says must be harmless
(`extras.py`). Numbers and formulas have their own rules (`maths.py`). The word lists are in
`english.toml`.
"""

import re
from collections.abc import Iterator

from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.judge import maths
from cranium.dashboard.cards.judge.extras import Extras, without_asides
from cranium.dashboard.cards.judge.words import (
    dictionary,
    is_typo,
    letters,
    plain,
    same_phrase,
    split,
)

__all__ = ["dictionary", "is_right", "letters", "listed"]

_MOST_EXTRAS = 10  # words; a longer guess is not searched
_OR = re.compile(r"\bor\b|(?<=[a-z]{3})\s*/\s*(?=[a-z]{3})")
_BETWEEN = re.compile(r"[;\n]|,(?!\d)|\s(?:and|or|&)\s|(?<=[a-z]{3})/", re.IGNORECASE)


def is_right(card: Card, guess: str) -> bool:
    if card.activity.key == "zelpuz":
        return _is_anagram(card, guess)
    if _is_one_answer(card, guess):
        return True
    choices = set(_OR.split(guess.casefold()))  # "1/4 or 25%" hedges nothing
    return 1 < len(choices) < 4 and all(_is_one_answer(card, choice) for choice in choices)


def listed(card: Card, text: str, tries: int) -> list[str]:
    """The Mindmeld guesses in `text`, which may be a list, of which `tries` will be heard.

    Spaces part a list only if that finds a match, so that "ice cream van" costs a single try.
    """
    if text.casefold() in map(str.casefold, card.answers + card.also):
        return [text]
    guesses: list[str] = []
    for part in filter(None, map(str.strip, _BETWEEN.split(text))):
        if (left := tries - len(guesses)) <= 0:
            break
        items = [] if is_right(card, part) else Extras(card).items(part)[:left]
        guesses += items if any(is_right(card, item) for item in items) else [part]
    return guesses


def _is_one_answer(card: Card, guess: str) -> bool:
    extras, bare = Extras(card), without_asides(plain(guess))
    readings = extras.readings(guess)
    for answer in card.answers + card.also:
        if plain(answer) == plain(guess) or maths.same(bare, answer, card.prompt):
            return True
        if maths.is_maths(answer):
            continue
        for wanted in extras.wordings(answer):
            for said in readings:
                for start, end in _places(said, wanted, extras):
                    if extras.allow(said[:start], said[start:end], said[end:], answer, wanted):
                        return True
    return False


def _places(said: list[str], wanted: list[str], extras: Extras) -> Iterator[tuple[int, int]]:
    """The start and end of each run of words in `said` that is `wanted`."""
    if len(said) > len(wanted) + _MOST_EXTRAS:
        return
    for start in range(len(said)):
        for end in range(start + max(1, len(wanted) - 3), start + len(wanted) + 3):
            if end <= len(said) and same_phrase(said[start:end], wanted, extras.kind):
                yield start, end


def _is_anagram(card: Card, guess: str) -> bool:
    """Any word with exactly the answer's letters is right, and so is the answer with a typo.

    What the card itself shows is not.
    """
    answer, others = letters(card.answer), set(map(letters, card.also))
    bare = letters("".join(split(without_asides(plain(guess)))))
    return bare != letters(card.anagram) and any(
        word == answer
        or (sorted(word) == sorted(answer) and (word in others or word in dictionary()))
        or (len(answer) > 5 and is_typo(word, answer))
        for word in (letters(guess), bare)
    )
