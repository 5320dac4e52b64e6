"""How somebody likes to play. These can change in the middle of a game."""

from typing import Any, Literal

from msgspec import Struct, structs

from cranium.dashboard.storage import checked


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    seconds: Literal[60, 90, 120, 180] | None = 60
    sound: bool = True
    pictures: bool = True
    calm: bool = False  # reduced motion, whatever the device prefers
    hints: bool = False
    odds: bool = True

    def changed(self, changes: dict[str, Any]) -> "Options":
        return checked("options", structs.asdict(self) | changes, Options)
