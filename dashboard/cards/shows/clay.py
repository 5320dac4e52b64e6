"""Sculptorades: a model is a list of pieces, in a square 100 across with y downwards.

    pink lump 50,60 30,20 15      centre, radius or radii, and perhaps a slant in degrees
    pink coil 6,2 10,20 30,40     thickness (at each end, if it tapers) and the points on its way
    pink slab 0,0 10,0 5,9        corners
    white eye 40,30 3             centre and radius; it gets a pupil

`pair` before a piece adds its mirror image. Points are complex numbers here.
"""

from cmath import rect
from collections.abc import Callable
from math import pi, radians
from random import Random
from typing import Any

import numpy as np

from cranium.dashboard.cards.shows.lines import Line, listed
from cranium.dashboard.cards.shows.notation import COLOURS, look_up, naming, numbers, statements
from cranium.engine.errors import CraniumError

_HASTE = {"kids": 0.4, "normal": 0.8, "expert": 1.3}  # how deep the thumb marks are
_PLAIN = np.array([[0x3B, 0x22, 0x63], [0xD5, 0xB8, 0xF5]])  # purple clay, darkest and lightest


def model(art: str, random: Random, level: str) -> dict[str, Any]:
    """Above Kids the shape must tell: the clay is `plain` until the reveal."""
    pieces = []
    for statement in statements(art):
        with naming(statement):
            pieces += _pieces(statement)
    phase = random.uniform(0, 2 * pi)
    return {
        "pieces": [
            {
                "colour": colour,
                "plain": colour if level == "kids" else _plain(colour),
                "outline": _thumbed(edge, phase, _HASTE[level]),
            }
            for colour, edge in pieces
        ]
    }


def _plain(colour: str) -> str:
    lightness = np.dot([*bytes.fromhex(colour[1:])], [0.3, 0.6, 0.1]) / 255
    return "#" + bytes(map(int, _PLAIN[0] + lightness * (_PLAIN[1] - _PLAIN[0]))).hex()


def _thumbed(edge: Line, phase: float, haste: float) -> list[list[float]]:
    """Nothing made by hand is quite regular."""
    dents = np.sin(edge.imag / 4 + phase) + 1j * np.sin(edge.real / 4 + phase)
    return listed(edge + haste * dents)


def _pieces(statement: str) -> list[tuple[str, Line]]:
    words = statement.removeprefix("pair ").split()
    if len(words) < 4:
        raise CraniumError("a piece needs a colour, a shape, a place and a size")
    colour, shape, *sizes = words
    outline = look_up("shape", shape, _SHAPES)(sizes)
    pieces = [(look_up("colour", colour, COLOURS), outline)]
    if shape == "eye":
        pieces.append((COLOURS["black"], outline.mean() + 0.58 * (outline - outline.mean())))
    if statement.startswith("pair "):
        pieces += [(colour, 100 - edge.conj()) for colour, edge in pieces]
    return pieces


def _lump(sizes: list[str]) -> Line:
    radii = numbers(sizes[1], 1, 2)
    [slant] = numbers(",".join(sizes[2:]) or "0", 1)
    turn = np.linspace(0, 2 * pi, 40 if max(radii) > 5 else 16, endpoint=False)
    ring = radii[0] * np.cos(turn) + 1j * radii[-1] * np.sin(turn)
    return np.asarray(_points(sizes[:1], 1) + ring * rect(1, radians(slant)))


def _coil(sizes: list[str]) -> Line:
    thickness = numbers(sizes[0], 1, 2)
    spine = _spline(_points(sizes[1:], 2))
    heading = np.exp(1j * np.angle(np.gradient(spine)))
    side = 1j * heading * np.linspace(thickness[0], thickness[-1], len(spine)) / 2
    cap = np.exp(-1j * np.linspace(0, pi, 8)[1:-1])
    return np.concatenate(
        [spine + side, spine[-1] + side[-1] * cap, (spine - side)[::-1], spine[0] - side[0] * cap]
    )


def _slab(sizes: list[str]) -> Line:
    edge = _points(sizes, 3)
    for cut in 0.1, 0.25:  # Chaikin's corner cutting
        step = np.roll(edge, -1) - edge
        edge = np.c_[edge + cut * step, edge + (1 - cut) * step].ravel()
    return edge


def _spline(points: Line) -> Line:
    """A Catmull-Rom curve through the points."""
    padded = np.r_[2 * points[0] - points[1], points, 2 * points[-1] - points[-2]]
    a, b, c, d = (padded[i : i + len(points) - 1, None] for i in range(4))
    t = np.linspace(0, 1, 6, endpoint=False)
    curve = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.append(curve, points[-1])


def _points(words: list[str], fewest: int) -> Line:
    if len(words) < fewest:
        raise CraniumError(f"this shape needs at least {fewest} points")
    return np.array([complex(*numbers(word, 2)) for word in words])


_SHAPES: dict[str, Callable[[list[str]], Line]] = {
    "lump": _lump,
    "coil": _coil,
    "slab": _slab,
    "eye": _lump,
}
