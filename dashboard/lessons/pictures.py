"""Charts as plain data for `figure.js`. Each has a sentence and a table that say what it shows."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from cranium.dashboard.lessons.teaching import Plain
from cranium.dashboard.words import number, percent
from cranium.engine.arrays import Floats, Ints
from cranium.engine.estimate import proportion

NOTHING_YET = "No trials yet: this fills in as you run them."


def picture(
    kind: str,
    title: str,
    sentence: str,
    head: Sequence[str],
    rows: Iterable[Sequence[str]],
    **data: Any,
) -> Plain:
    return {"kind": kind, "title": title, "sentence": sentence, "table": [head, *rows], **data}


def shares(counts: Ints) -> Floats:
    return np.asarray(counts / max(int(counts.sum()), 1))


def rounded(values: Floats | None, digits: int = 5) -> Any:
    return None if values is None else np.round(values, digits).tolist()


def count_table(
    name: str, labels: Sequence[str], counts: Ints, exact: Floats | None
) -> list[list[str]]:
    """How often each thing happened, and once revealed its chance."""
    columns = [
        [name, *labels],
        ["Count", *(f"{count:,}" for count in counts)],
        ["Share", *map(percent, shares(counts))],
        *([] if exact is None else [["Exact", *map(percent, exact)]]),
    ]
    return [list(row) for row in zip(*columns, strict=True)]


def histogram(
    title: str,
    sentence: str,
    axis: str,
    labels: Sequence[str],
    counts: Ints,
    exact: Floats | None,
    **panel: Any,
) -> Plain:
    """`panel` may give a `mean` with the `first` bar's value, and the `faint` bars."""
    head, *rows = count_table(axis, labels, counts, exact)
    panels = [{"values": rounded(shares(counts)), "exact": rounded(exact), **panel}]
    return picture("bars", title, sentence, head, rows, axis=axis, labels=labels, panels=panels)


def rates(
    title: str,
    axis: str,
    labels: Sequence[str],
    hits: Ints,
    tries: Ints,
    exact: float | None,
    young: bool = False,
) -> Plain:
    """The share of hits in each group: is it the same in them all? Age 12 sees no intervals."""
    found = [proportion(hit / n, n) if n else None for hit, n in zip(hits, tries, strict=True)]
    rows = [
        [
            label,
            f"{hit:,} out of {n:,}",
            "none yet" if not one else percent(one.value) if young else one.percent(),
        ]
        for label, hit, n, one in zip(labels, hits, tries, found, strict=True)
    ]
    seen = [one.value for one in found if one]
    sentence = NOTHING_YET
    if seen:
        sentence = (
            f"So far the bars run from {percent(min(seen))} to {percent(max(seen))}. A bar that "
            "rests on few trials can be far out."
        ) + ("" if young else " Each whisker is a 95% interval.")
    if exact is not None:
        sentence += f" The exact chance is {percent(exact)} for every bar."
    panel = {
        "values": [one.value if one else 0 for one in found],
        "intervals": None if young else [one and one[1:] for one in found],
        "exact": None if exact is None else [exact] * len(labels),
    }
    head = [axis, "Count", "Share" if young else "Share (95% interval)"]
    data = {"axis": axis, "labels": labels, "panels": [panel], "tab": "Compare"}
    return picture("bars", title, sentence, head, rows, **data)


def bars(first: float, step: float, counts: Any, exact: Floats | None = None, **more: Any) -> Plain:
    """A panel of distribution.js: bars at `first`, `first + step` and so on."""
    values = rounded(counts / (counts.sum() or 1))
    return {"first": first, "step": step, "values": values, "exact": rounded(exact), **more}


def moments(values: Any, weights: Any) -> tuple[float, float]:
    """The mean and the standard deviation."""
    mean = float(np.average(values, weights=weights))
    return mean, float(np.average((values - mean) ** 2, weights=weights) ** 0.5)


def spread(values: Any, weights: Any, young: bool) -> Plain:
    """The bracket over a panel of `bars`. Age 12 has only the mean."""
    mean, deviation = moments(values, weights)
    words = f"mean {number(mean, 1)}" + ("" if young else f", SD {number(deviation, 2)}")
    return {"mean": mean, "deviation": 0 if young else deviation, "words": words}


def weighted_sum(chances: Floats) -> str:
    """`0 × 0.2 + 1 × 0.8`: the formula for a mean."""
    return " + ".join(f"{x} × {number(p)}" for x, p in enumerate(chances) if p)
