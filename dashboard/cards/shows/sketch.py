"""Cloodle, Sensosketch and Zooma: line art (`lines.py`), as a hand would draw it.

    house                   one figure
    red fish:50,50,40       a colour shades what a statement encloses, or else draws its lines
    M0,0 v9 *5,4,0          five times, each 4 further right and 0 further down

y runs downwards, and the whole drawing is scaled to fit the paper.
"""

from cmath import rect
from math import pi
from random import Random
from typing import Any

import numpy as np

from cranium.dashboard.cards.shows.lines import Line, listed, trace
from cranium.dashboard.cards.shows.notation import COLOURS, naming, numbers, statements

Thing = tuple[str, list[Line]]  # a statement's colour, if it has one, and its lines

_PAD, _LENS = 128 + 90j, 84 + 84j  # the room for a drawing, in the stage's units
_STEP = 1.3  # between the points of a line
_EYES_OPEN = 0.45  # how far the hand strays
_EYES_SHUT = {"kids": 6.0, "normal": 9.0, "expert": 9.0}
_CLOSENESS = {"kids": [6, 1], "normal": [11, 1.12], "expert": [14, 4]}  # at first, and at last


def cloodle(art: str, random: Random, _level: str) -> dict[str, Any]:
    return {"strokes": _drawn(_things(art), _PAD, random, _EYES_OPEN)}


def sensosketch(art: str, random: Random, level: str) -> dict[str, Any]:
    return {"strokes": _drawn(_things(art), _PAD, random, _EYES_SHUT[level])}


def zooma(art: str, random: Random, level: str) -> dict[str, Any]:
    """The close-up starts on the first line, so it is never on blank paper."""
    strokes = _drawn(_things(art), _LENS, random, _EYES_OPEN / 2)
    return {
        "strokes": strokes,
        "focus": random.choice(strokes[0]["points"]),
        "closeness": _CLOSENESS[level],
        "hue": random.randrange(360),
    }


def _things(art: str) -> list[Thing]:
    things = []
    for statement in statements(art):
        with naming(statement):
            shapes, *repeats = statement.split("*")
            words = shapes.split()
            colour = COLOURS[words.pop(0)] if words[1:] and words[0] in COLOURS else ""
            if len(words) == 1 and ":" not in words[0]:  # people draw the outline first
                lines = sorted(trace([f"{words[0]}:0,0,1"]), key=_length, reverse=True)
            else:
                lines = trace(words)
            for repeat in repeats:
                times, x, y = numbers(repeat.strip(), 3)
                lines = [line + n * complex(x, y) for n in range(int(times)) for line in lines]
            things.append((colour, lines))
    return things


def _drawn(things: list[Thing], room: complex, random: Random, stray: float) -> list[Any]:
    """The strokes in their order, about the middle of the paper. Shading follows its outline."""
    things, hand = _fitted(things, room), _Hand(random, stray)
    things = _fitted([(colour, [*map(hand.draw, lines)]) for colour, lines in things], room)
    strokes: list[dict[str, Any]] = []
    for colour, lines in things:
        shading = _shading([line for line in lines if _is_closed(line)], random) if colour else []
        ink = {"colour": colour} if colour and not shading else {}
        strokes += [{"points": listed(line)} | ink for line in lines]
        strokes += [{"points": listed(line), "colour": colour, "shades": True} for line in shading]
    return strokes


class _Hand:
    """It loses its place a little along every line, and more whenever the pencil lifts."""

    def __init__(self, random: Random, stray: float) -> None:
        self._random, self._stray, self._lost = random, stray, 0j
        self._slant = random.choice((-1, 1)) * random.uniform(0.03, 0.07)
        self._bends = [(self._any(1 / size), self._any(size / 20)) for size in (19, 13, 8)]

    def draw(self, line: Line) -> Line:
        if _length(line) < 1.5:  # a dot is a small scribble
            line = line[0] + 0.55 * np.exp(1j * np.arange(9))
        length, stray = _length(line), self._stray
        along = np.linspace(0, length, max(10, int(length / _STEP)))
        line = np.interp(along, np.r_[0, np.abs(np.diff(line)).cumsum()], line)
        if length > 25:  # a quick line overshoots its end
            line = np.r_[line, line[-1] + (line[-1] - line[-2]) * self._random.uniform(0.3, 1.6)]
            along = np.r_[along, length + _STEP]
        for wave, push in self._bends:  # parts that meet are bent alike, and still meet
            line = line + push * min(1, 2 * stray) * np.sin((line * wave).real + 99 * abs(push))
        self._lost = self._lost / 2 + self._any(stray * self._random.uniform(0.4, 1))
        slip = self._any(1.5 * stray * min(1, length / 90)) * along / along[-1]
        wobble = self._any(0.2 + stray / 12) * np.sin(along / self._random.uniform(4, 7))
        askew = (line - line[0]) * self._any(stray / 70)  # too large or small, and turned
        line = line + self._lost + slip + wobble + askew
        self._lost += slip[-1] / 2
        return np.asarray(line - self._slant * (line.imag - 0.4j * line.real))

    def _any(self, size: float) -> complex:
        return rect(size, self._random.uniform(0, 2 * pi))


def _shading(outlines: list[Line], random: Random) -> list[Line]:
    """Zigzags of crayon, to and fro between the outlines."""
    if not outlines:
        return []
    slope = rect(1, random.uniform(0.6, 1))
    starts = slope * np.concatenate(outlines)
    ends = slope * np.concatenate([np.roll(outline, -1) for outline in outlines])
    zigzags: list[list[complex]] = []
    growing: list[list[complex]] = []
    above = np.empty((0, 2))
    for row, y in enumerate(np.arange(starts.imag.min() + 0.6, starts.imag.max(), 1.3)):
        crosses = (starts.imag < y) != (ends.imag < y)
        a, b = starts[crosses], ends[crosses]
        spans = np.sort((a + (b - a) * (y - a.imag) / (b - a).imag).real).reshape(-1, 2)
        if len(spans) != len(above) or (np.diff(np.sign(spans - above[:, ::-1])) == 0).any():
            # The shape forks, joins or breaks off here, so new zigzags begin.
            growing = [[complex(span[1 - row % 2], y - 0.6)] for span in spans]
            zigzags += growing
        for zigzag, span in zip(growing, spans, strict=True):
            zigzag.append(complex(span[row % 2] + random.uniform(-0.7, 0.7), y))
        above = spans
    return [np.array(zigzag) / slope for zigzag in zigzags]


def _fitted(things: list[Thing], room: complex) -> list[Thing]:
    points = np.concatenate([line for _, lines in things for line in lines])
    width, height = np.ptp(points.real), np.ptp(points.imag)
    middle = complex(points.real.min() + width / 2, points.imag.min() + height / 2)
    scale = 1 / max(width / room.real, height / room.imag)
    return [(colour, [(line - middle) * scale for line in lines]) for colour, lines in things]


def _is_closed(line: Line) -> bool:
    return _length(line) > max(4, 6 * abs(line[-1] - line[0]))


def _length(line: Line) -> float:
    return float(np.abs(np.diff(line)).sum())
