"""A row of fields and buttons that take effect at once."""

from collections.abc import Callable, Iterable
from typing import Any

import param

from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.components.field import Field


class Toolbar(Component):
    """`heed(key, value)` hears of each change, each press and each file that is opened."""

    fields = param.List()

    _esm, _importmap = drawn_by("components/toolbar")
    _stylesheets = styles("components/controls", "components/field")

    def __init__(self, heed: Callable[[str, Any], object]) -> None:
        super().__init__()
        self._heed = heed

    def offer(self, fields: Iterable[Field]) -> None:
        self.fields = [field._asdict() for field in fields]

    def hand_over(self, name: str, text: str) -> None:
        """Give the visitor a file."""
        self._send_msg({"name": name, "text": text})

    def _handle_msg(self, data: Any) -> None:
        match data:
            case [str(key), value]:
                self._heed(key, value)
