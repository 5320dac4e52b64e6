"""A field of a form or a toolbar, as `field.js` draws it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from cranium.dashboard import typed

Kind = Literal["text", "list", "choice", "range", "files", "file", "button"]


class Field(NamedTuple):
    """Text, and a list with commas, is typed or picked from `options`. A range runs between its
    two options. A file's name ends in one of them.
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


def fault(problem: str, fields: Iterable[Field]) -> dict[str, str]:
    """The `key` of the field that a problem names, if any, and `words` that use its label."""
    named, why = typed.parted(problem)
    key, _, part = named.partition(".")
    for field in fields:
        if field.key == key:
            return {"key": key, "words": f"{field.label}: {part and f'{part}: '}{why}"}
    return {"key": "", "words": problem}
