"""Real cards, judged by the computer.

    box = Box()                              # our cards; Box(cards) has those too
    [card] = box.deal(character, seed, 1, seen, level="expert", sound=True, pictures=True)
    attempt = Attempt(seed)                  # store it with card.id, for box.get(id)
    face = view(card, attempt, elapsed)      # JSON for the browser, and all that it may be sent
    attempt = answer(card, attempt, text, elapsed)   # its result is "open", "right" or "wrong"
    attempt = give_up(attempt)               # out of time, a pass, or a rival was first
    attempt = overrule(card, attempt)        # "I was right": attempt.overruled records it

A Rally deals 3, and a Club card has `race=True`. `example(card.activity, card.described)` is the
untimed card to practise on. Nothing here keeps the time or remembers what was seen.

`level` is one of LEVELS; with none, Kids and Normal are mixed. A right answer has an
`attempt.score`, from 40 to 100, and a Hand adds those up. `<Hand scores/>` shows it at the reveal.

`text` is what `card.js` sends: a typed guess; the chosen options, one a line; or, in Team
Gnilleps, READY and then one letter at a time.

An uploaded spreadsheet is `read_deck(content, name)`, which gives cards for `Box(cards)`;
`add_deck(data_dir, content, name)` also keeps it, for everyone who uses that data folder, and
`own_decks(data_dir)` reads those. `deal(..., prefer=name)` deals that deck first.
TEMPLATE is CSV text to start from.

In a room, `hand.py` holds dealt cards with their clock, and `hand.js` draws them, with the style
sheets in `STYLES`.
"""

from cranium.dashboard.cards import shows
from cranium.dashboard.cards.activities import ACTIVITIES, Activity
from cranium.dashboard.cards.attempts import READY, Attempt, answer, give_up, overrule
from cranium.dashboard.cards.box import Box, example, our_box
from cranium.dashboard.cards.card import LEVELS, Card, Level
from cranium.dashboard.cards.decks import add_deck, own_decks, remove_deck
from cranium.dashboard.cards.face import view
from cranium.dashboard.cards.spreadsheet import TEMPLATE, read_deck

STYLES = ("cards/card", *shows.STYLES)

__all__ = [
    "ACTIVITIES",
    "LEVELS",
    "READY",
    "STYLES",
    "TEMPLATE",
    "Activity",
    "Attempt",
    "Box",
    "Card",
    "Level",
    "add_deck",
    "answer",
    "example",
    "give_up",
    "our_box",
    "overrule",
    "own_decks",
    "read_deck",
    "remove_deck",
    "view",
]
