"""Line art, for drawings and for a mime's props. Points are complex numbers here.

    M0,0 h12          SVG path data
    o:x,y,r           a circle, or with two radii an oval
    box:x,y,w,h       a box, perhaps with a radius for its corners
    sheep:x,y,size    a figure, perhaps with an angle; a negative size mirrors it

A figure is one of ours, from `figures.toml`, or an icon of Lucide (ISC licence, lucide.dev).
"""

import re
import tomllib
from cmath import rect
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from math import radians
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import SVGPath, parse_path
from numpy.typing import NDArray

from cranium.dashboard.cards.shows.notation import look_up, numbers
from cranium.engine.errors import CraniumError, shown

Line = NDArray[np.complex128]

_PATH = re.compile(r"[MmLlHhVvCcSsQqTtAaZz\d.,-]+")
_ALONG = np.linspace(0, 1, 11)[1:]  # where a curve is cut into straight pieces


def trace(words: Iterable[str], y_up: bool = False) -> list[Line]:
    """The lines that the words draw, in their order."""
    lines: list[Line] = []
    path = ""
    for word in words:
        name, colon, sizes = word.partition(":")
        if colon:
            lines += _path(path) + _shape(name, sizes, y_up)
            path = ""
        elif _PATH.fullmatch(word) and (path or word.startswith("M")):
            path += f" {word}"
        else:
            raise CraniumError(f"{shown(word)} is not part of a path")
    return lines + _path(path)


@cache
def figure(name: str) -> list[Line]:
    """A figure's lines, in a square 1 across about 0, with y downwards."""
    source = look_up("figure", name, _figures())
    if isinstance(source, str):
        return [(line - 50 - 50j) / 100 for line in trace(source.split())]
    pen = RecordingPen()
    SVGPath.fromstring(source).draw(pen)
    return [(line - 12 - 12j) / 24 for line in _recorded(pen.value)]


def listed(line: Line) -> list[list[float]]:
    """A line as the browser is sent it."""
    points: list[list[float]] = np.c_[line.real, line.imag].round(1).tolist()
    return points


def _shape(name: str, sizes: str, y_up: bool) -> list[Line]:
    if name == "o":
        x, y, *radii = numbers(sizes, 3, 4)
        turn = np.linspace(-2, 2 * np.pi - 2, 37 if max(radii) > 6 else 17)
        return [complex(x, y) + radii[0] * np.cos(turn) + 1j * radii[-1] * np.sin(turn)]
    if name == "box":
        x, y, width, height, r = [*numbers(sizes, 4, 5), 0][:5]
        w, h = width - 2 * r, height - 2 * r
        return _path(
            f"M{x + r} {y}h{w}q{r} 0 {r} {r}v{h}q0 {r} {-r} {r}"
            f"h{-w}q{-r} 0 {-r} {-r}v{-h}q0 {-r} {r} {-r}"
        )
    x, y, size, angle = [*numbers(sizes, 3, 4), 0][:4]
    turned = (rect(size, radians(angle)) * (at.conj() if size < 0 else at) for at in figure(name))
    return [complex(x, y) + (line.conj() if y_up else line) for line in turned]


def _path(data: str) -> list[Line]:
    pen = RecordingPen()
    try:
        parse_path(data, pen)
    except (ValueError, IndexError):
        raise CraniumError(f"{shown(data.strip())} is not a whole path") from None
    return _recorded(pen.value)


def _recorded(moves: list[tuple[str, list[tuple[float, float]]]]) -> list[Line]:
    lines: list[list[complex]] = []
    for move, places in moves:
        points = [complex(*place) for place in places]
        if move == "moveTo":
            lines.append(points)
        elif len(points) > 1:  # a Bézier curve, by de Casteljau's method
            curve = np.array([lines[-1][-1], *points])[:, None]
            while len(curve) > 1:
                curve = curve[:-1] + _ALONG * np.diff(curve, axis=0)
            lines[-1] += curve[0].tolist()
        else:
            lines[-1] += lines[-1][:1] if move == "closePath" else points
    return [np.array(line) for line in lines if len(line) > 1]


@cache
def _figures() -> dict[str, str | bytes]:
    with files("lucide").joinpath("lucide.zip").open("rb") as packed, ZipFile(packed) as archive:
        icons = {name.removesuffix(".svg"): archive.read(name) for name in archive.namelist()}
    return icons | tomllib.loads(Path(__file__).with_name("figures.toml").read_text("utf-8"))
