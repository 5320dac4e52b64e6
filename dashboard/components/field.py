"""A field of a form or a toolbar, as `field.js` draws it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Kind = Literal["text", "list", "choice", "range", "files", "button", "open"]


class Field(NamedTuple):
    """Text, and a list with commas, is typed or picked from `options`. A range runs between its
    two options. Files, and the one that a button opens, end in one of them.
    """

    key: str
    label: str
    value: str = ""
    options: Sequence[str] = ()
    kind: Kind = "text"
    width: int = 120  # at least
    new_row: bool = False
    follows: tuple[str, Mapping[str, str]] | None = None  # its value for each of another field's
    limit: int = 0  # of bytes, for files

    def opening(self, asked: Mapping[str, str]) -> str:
        """Its first value, given what the page's address asks for."""
        leader, values = self.follows or ("", {})
        return asked.get(self.key, values.get(asked.get(leader, ""), self.value))
