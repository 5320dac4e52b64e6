"""A row of fields and buttons that take effect at once."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import param

from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.dashboard.components.field import Field, fault


class Toolbar(Component):
    """The browser remembers what was chosen in it, under its `title`.

    `choose` is given all of that at each change, and again after a lost connection or a reload.
    `press` is given a button's key.
    """

    title = param.String()
    fields = param.List()
    faults = param.List(doc="See `field.fault`.")

    _esm, _importmap = drawn_by("components/toolbar")
    _stylesheets = styles("components/controls", "components/field")

    def __init__(
        self,
        title: str,
        choose: Callable[[Mapping[str, Any]], object],
        press: Callable[[str], object],
    ) -> None:
        super().__init__(title=title)
        self._choose, self._press = choose, press

    def offer(self, fields: Iterable[Field]) -> None:
        self.fields = [field._asdict() for field in fields]

    def refuse(self, problems: Iterable[str]) -> None:
        """Show these, and mark the fields that they name."""
        self.faults = [fault(one, (Field(**given) for given in self.fields)) for one in problems]

    def forget(self, *keys: str) -> None:
        """These fields go back to the values that are offered."""
        self._send_msg({"forget": keys})

    def hand_over(self, name: str, text: str) -> None:
        """Give the visitor a file."""
        self._send_msg({"name": name, "text": text})

    def _handle_msg(self, data: Any) -> None:
        match data:
            case {"chosen": dict(values)}:
                self._choose(values)
            case {"pressed": str(key)}:
                self._press(key)
