"""The cards that bots are seen to play. They only show a result that is drawn from its rates."""

import tomllib
from functools import cache

from cranium.dashboard.cards import ACTIVITIES, our_box
from cranium.dashboard.components.assets import read
from cranium.engine import Character


@cache
def rival_cards() -> list[list[list[str]]]:
    """By character, with the activities in turn: the activity, question, answer and a wrong try.

    Any that shares its subject with a card in the box is left out, lest it give that one away.
    """
    taken = {card.subject.casefold() for card in our_box()}
    piles = tomllib.loads(read("play/rival_cards.toml"))
    cards = [
        (place, ACTIVITIES[key], card)
        for key, pile in piles.items()
        for place, card in enumerate(pile)
        if taken.isdisjoint(map(str.casefold, [*card[:2], card[0].split()[-1].rstrip("?")]))
    ]
    cards.sort(key=lambda card: card[0])
    return [
        [[activity.label, *card] for _, activity, card in cards if activity.character == character]
        for character in Character
    ]
