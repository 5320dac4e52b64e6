"""Teams' names as people type them, alone and in lists."""

import csv
import re
import unicodedata
from collections.abc import Iterable

from cranium.engine.errors import CraniumError, shown
from cranium.engine.rules import MAX_TEAMS

_SEPARATORS = "|;,/"
_MOST_PARTS = 10 * MAX_TEAMS
_LONGEST_LIST = 10_000


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


def joined(names: Iterable[str], separator: str) -> str:
    """A list that `KnownTeams.split` reads back, whatever the names hold."""
    special = '[|"]' if "|" in separator else f'["{_SEPARATORS}]'
    quoted = ('"' + n.replace('"', '""') + '"' if re.search(special, n) else n for n in names)
    return separator.join(quoted)


class KnownTeams:
    """The teams that are known, which tell a comma in a name from one between names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {_squeezed(name): name for name in names if name}

    def split(self, text: str) -> tuple[str, ...]:
        text = " ".join(text[:_LONGEST_LIST].splitlines())
        marks = [mark for mark in _SEPARATORS if mark in text] or ["|"]
        for mark in marks:
            readings = self._readings(_parts(text, mark), mark)
            if len(readings) > 1 and mark != "|" and '"' not in text:
                first, second = (" | ".join(reading) for reading in readings[:2])
                raise CraniumError(
                    f"{shown(text)} could be {first} or {second}; "
                    "put | between the teams, or quotes round each"
                )
            if readings:
                return readings[0]
        return self._longest(_parts(text, marks[0]), marks[0])

    def _readings(
        self, parts: list[str], mark: str, room: int = MAX_TEAMS
    ) -> list[tuple[str, ...]]:
        """Every way to group the parts into known teams, with the plainest first."""
        if not parts or not room:
            return [] if parts else [()]
        return [
            (name if end > 1 else parts[0], *rest)
            for end in range(1, len(parts) + 1)
            if (name := self._names.get(_squeezed(mark.join(parts[:end]))))
            for rest in self._readings(parts[end:], mark, room - 1)
        ]

    def _longest(self, parts: list[str], mark: str) -> tuple[str, ...]:
        """Some team is new, so keep whole those that are known."""
        names = []
        while parts:
            ends = range(len(parts), 1, -1)
            groups = ((self._names.get(_squeezed(mark.join(parts[:end]))), end) for end in ends)
            name, end = next(((name, end) for name, end in groups if name), (parts[0], 1))
            names.append(name)
            parts = parts[end:]
        return tuple(names)


def _squeezed(name: str) -> str:
    return "".join(folded(name).split())


def _parts(text: str, mark: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=mark, skipinitialspace=True), [])
    return [name for cell in cells if (name := cell.strip())][:_MOST_PARTS]
