"""A chart as plain data. The dashboard draws it with Bokeh, and `plot` with matplotlib."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cranium.engine.errors import CraniumError
from cranium.engine.estimate import Estimate
from cranium.engine.io import files

if TYPE_CHECKING:
    from cranium.engine.drawing.figure import Figure

FORMATS = "svg", "pdf", "png"


class Axis(NamedTuple):
    label: str
    unit: str = ""
    scale: float = 1  # 100 for chances
    log: bool = False
    ticks: tuple[int, ...] = ()
    span: tuple[float, float] | None = None  # if it is not to fit what is drawn
    names: tuple[str, ...] = ()  # of x = 0, 1 and so on, if those are things and not amounts


class Line(NamedTuple):
    """Joined points have a band, and lone ones whiskers."""

    label: str
    xs: Sequence[float]
    ys: Sequence[Estimate]
    joined: bool = True
    marked: bool = True
    seat: int | None = None  # a team's line has its colour, and ends in its shape


class Guide(NamedTuple):
    """A straight line to read the others against."""

    label: str
    start: tuple[float, float]
    end: tuple[float, float]
    seat: int | None = None


class Bar(NamedTuple):
    x: float
    width: float
    height: float


class Heat(NamedTuple):
    """`values` has the cells so far, with y changing fastest."""

    axis: Axis
    xs: Sequence[float]
    ys: Sequence[float]
    values: Sequence[float]


class Chart(NamedTuple):
    x: Axis
    y: Axis
    lines: Sequence[Line] = ()
    guides: Sequence[Guide] = ()
    heat: Heat | None = None
    bars: Sequence[Bar] = ()

    def plot(self, path: str | PathLike[str] | None = None) -> "Figure":
        """A matplotlib figure, which a notebook shows. It is saved if given an SVG, PDF or PNG."""
        from cranium.engine.drawing.figure import draw

        figure = draw(self)
        if path is not None:
            files.write(Path(path), figure.to_bytes(format_of(path)))
        return figure


class Plottable(ABC):
    """A result that can be drawn."""

    @abstractmethod
    def chart(self) -> Chart | None:
        """None if it has nothing to show yet."""

    def plot(self, path: str | PathLike[str] | None = None) -> "Figure":
        """A matplotlib figure, which a notebook shows. It is saved if given an SVG, PDF or PNG."""
        if (chart := self.chart()) is None:
            raise CraniumError("plot: this result has nothing to draw")
        return chart.plot(path)


WINS = Axis("games won", "%", 100)


def exact(values: Iterable[float]) -> list[Estimate]:
    return [Estimate(value, value, value) for value in values]


def side_by_side(
    names: Iterable[str],
    axis: Axis,
    lines: Mapping[str, Sequence[Estimate]],
    level: tuple[str, float] | None = None,
    label: str = "",
) -> Chart:
    """Each line has a value for each name. `level` is a named value to read them against."""
    across = Axis(label, names=tuple(names))
    places = range(len(across.names))
    ends = -0.5, len(places) - 0.5
    guides = [Guide(level[0], (ends[0], level[1]), (ends[1], level[1]))] if level else []
    dots = [Line(name, places, values, joined=False) for name, values in lines.items()]
    return Chart(across._replace(span=ends), axis, dots, guides)


def format_of(path: str | PathLike[str]) -> str:
    if (ending := Path(path).suffix[1:].lower()) not in FORMATS:
        raise CraniumError(f"a figure is saved as .svg, .pdf or .png, not as {path}")
    return ending
