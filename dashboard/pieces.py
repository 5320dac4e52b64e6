"""What Bingo Bunch's and Matching Madness's pieces are called. `pieces.js` draws them."""

from typing import Any

from cranium.engine.shelf.bingo_bunch.rules import KINDS
from cranium.engine.shelf.matching_madness.rules import DIGITS, FEATURES

HEADS = ("cat", "frog", "owl", "robot", "any head", "any head")
BODIES = ("jumper", "fishtail", "wings", "wheels", "any body", "any body")
VALUES = (
    ("red", "blue", "green"),
    ("solid", "striped", "hollow"),
    ("one", "two", "three"),
    ("star", "moon", "heart"),
)


def creature(card: int) -> str:
    return f"{HEADS[card // KINDS]} with {BODIES[card % KINDS]}"


def madness_card(card: int) -> dict[str, Any]:
    digits = DIGITS[card].tolist()
    colour, pattern, number, shape = (VALUES[k][digit] for k, digit in enumerate(digits))
    name = f"{number} {pattern} {colour} {shape}{'s' * (number != 'one')}"
    return dict(zip(FEATURES, digits, strict=True)) | {"name": name, "caption": colour}
