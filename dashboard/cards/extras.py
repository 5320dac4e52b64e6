"""Words that a guess may add to the answer and still name the same thing.

They are listed, because any other word may make another thing (hot dog, sea horse, North Korea) or
be a second guess (cat dog).
"""

from collections.abc import Collection, Sequence
from itertools import pairwise

_COLOURS = "red yellow green blue purple pink brown black white grey gray golden colourful colorful"
_SHADES = "orange gold silver violet indigo turquoise cyan magenta crimson scarlet maroon beige"
_SIZES = "big large huge enormous massive giant small little tiny tall long short fat thin"
_LOOKS = "very nice lovely pretty beautiful cute happy friendly funny scary old shiny fluffy furry"
_LOOKS += " stripy striped spotty spotted spiky round sharp ripe juicy tasty ordinary simple"
_MAKES = "orange gold silver wooden plastic metal clay toy cartoon"
_ACTORS = "someone somebody person man woman boy girl he hes she shes mime puppet is"
_MANNERS = "fast quickly slowly loudly hard happily"

# What describes a thing; a thing in a picture, where `orange` is no second guess; and a mime.
THING = frozenset(f"{_COLOURS} {_SIZES} {_LOOKS}".split())
PICTURE = THING.union(_MAKES.split())
MIME = PICTURE.union(_ACTORS.split(), _MANNERS.split())

_KINDS = (
    frozenset(f"{_COLOURS} {_SHADES} colour color".split()),
    frozenset(f"{_SIZES} size".split()),
)
_OTHER_THINGS = (
    "big dipper, big foot, big top, big wheel, black belt, black berry, black board, black death, "
    "black hole, black ice, black pudding, black widow, blue bell, blue berry, brown dwarf, "
    "green house, little finger, red cross, red dwarf, red giant, red herring, red panda, "
    "red tape, silver fish, white board, white dwarf, yellow jacket"
)
_PHRASES = {tuple(phrase.split()) for phrase in _OTHER_THINGS.split(", ")}


def without(said: Sequence[str], extras: frozenset[str], at_issue: Collection[str]) -> list[str]:
    """`said` less its `extras`, but for those that make another thing of the next word.

    Where a colour or a size is `at_issue`, in the answer or the question, another is no extra.
    """
    extras = extras.difference(at_issue, *(kind for kind in _KINDS if kind.intersection(at_issue)))
    kept: list[str] = []
    for word, after in pairwise([*said, ""]):
        joins = word == "and" and not kept and after in extras  # black and white
        if (word, after) in _PHRASES or not (joins or word in extras):
            kept.append(word)
    return kept
