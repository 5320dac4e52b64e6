"""What performers' fingers have done to the cards in play. Drawings and clay are both strokes.

Each stroke is a document of its own, so that saving it costs the same however large the game is.
"""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta, Struct

from cranium.dashboard.storage import Documents
from cranium.engine import CraniumError

KIND = "stroke"
WIDTH, HEIGHT = 800, 600
TOOLS = 5
LONGEST = 64  # points in a stroke
MOST_POINTS = 12_000  # on a pad: two minutes without lifting the finger

Pad = tuple[int, int]  # a card of the hand, and a team
Point = tuple[Annotated[int, Meta(ge=0, le=WIDTH)], Annotated[int, Meta(ge=0, le=HEIGHT)]]


class Stroke(Struct):
    """A moment of a finger's path. Unless it `begins` a line, it starts where the last ended."""

    tool: Annotated[int, Meta(ge=0, lt=TOOLS)]  # a pen's colour, or a way to work the clay
    begins: bool
    points: Annotated[list[Point], Meta(min_length=2, max_length=LONGEST)]


class Pads:
    """Those of the game that has this key."""

    def __init__(self, key: str) -> None:
        self._key = key
        self.strokes: dict[Pad, list[Stroke]] = defaultdict(list)

    def load(self, documents: Documents) -> None:
        stored = documents.owned(KIND, self._key, tuple[Pad, Stroke])
        for pad, stroke in reversed(stored.values()):
            self.strokes[pad].append(stroke)

    def add(self, documents: Documents, pad: Pad, stroke: Stroke) -> None:
        strokes = self.strokes[pad]
        if sum(len(one.points) for one in (*strokes, stroke)) > MOST_POINTS:
            raise CraniumError(f"this pad has its limit of {MOST_POINTS:,} points; wipe it")
        documents.put(KIND, self._next_name(pad), (pad, stroke), self._key)
        strokes.append(stroke)

    def rub_out(self, documents: Documents, pad: Pad, whole: bool) -> None:
        """The last line, or the `whole` pad."""
        while strokes := self.strokes[pad]:
            stroke = strokes.pop()
            documents.delete(KIND, self._next_name(pad))
            if stroke.begins and not whole:
                return

    def clear(self, documents: Documents) -> None:
        documents.delete_owned(KIND, self._key)
        self.strokes.clear()

    def _next_name(self, pad: Pad) -> str:
        return f"{self._key} {pad} {len(self.strokes[pad])}"
