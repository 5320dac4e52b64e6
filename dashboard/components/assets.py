"""Give a component its JavaScript modules and style sheets without a request for any of them.

They travel inside the component, so it works in a notebook as it does on a page. A script imports
`components/board.js` as `cranium/components/board`, and the engine's art as `cranium/game`.
A folder is a module that exports all that its scripts do.
"""

import json
import re
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from cranium.dashboard.shell.patches import PatientComponent
from cranium.dashboard.theme import TOKENS
from cranium.dashboard.words import DECK_LABELS
from cranium.engine.drawing.art import CHARACTER_ART, TEAM_ART, piece_svg
from cranium.engine.rules import SECONDS, Character

ImportMap = dict[Literal["imports", "scopes"], dict[str, str]]

GAME_STYLES = tuple(  # for a page that shows a game being played
    f"components/{name}"
    for name in ("controls", "turn", "track", "board", "timer", "chart", "graph")
)

_DASHBOARD = Path(__file__).parents[1]
_IMPORTED = re.compile(r'from "cranium/([\w/]+)"')
_GAME = {
    "CHARACTERS": [{"label": c.label, "icon": CHARACTER_ART[c].icon} for c in Character],
    "DECKS": DECK_LABELS,
    "PIECES": [piece_svg(seat) for seat in range(len(TEAM_ART))],
    "SECONDS": SECONDS,
}


class Component(PatientComponent):
    """It fills the width that it is given.

    Panel wraps a component `BoardView` in a `div.board-view`, so leave that class name alone.
    """

    def __init__(self, **params: Any) -> None:
        super().__init__(**{"sizing_mode": "stretch_width", "margin": 0} | params)


def drawn_by(name: str) -> tuple[str, ImportMap]:
    """The `_esm` and `_importmap` of a component that this module's `render` draws."""
    return f'export {{render}} from "cranium/{name}"', modules(name)


def modules(*names: str) -> ImportMap:
    """An import map of these modules and all that they import."""
    imports = {
        f"cranium/{name}": "data:text/javascript," + quote(source, safe=" ={}(),:;/$`[]<>")
        for name, source in sources(*names).items()
    }
    return {"imports": imports}


def sources(*names: str) -> dict[str, str]:
    """The text of these modules and all that they import."""
    found, wanted = dict[str, str](), list(names)
    for name in wanted:
        if name not in found:
            found[name] = _source(name)
            wanted += _IMPORTED.findall(found[name])
    return found


def styles(*names: str) -> list[str]:
    """`_stylesheets`: the design tokens, the common rules and then these sheets."""
    return [TOKENS, *(read(f"{name}.css") for name in ("components/common", *names))]


def read(path: str) -> str:
    """A file of the dashboard's folder."""
    return (_DASHBOARD / path).read_text(encoding="utf-8")


def _source(name: str) -> str:
    if name == "game":
        return "".join(f"export const {key} = {json.dumps(part)};" for key, part in _GAME.items())
    if (_DASHBOARD / name).is_dir():
        scripts = sorted((_DASHBOARD / name).glob("*.js"))
        return "".join(f'export * from "cranium/{name}/{one.stem}";' for one in scripts)
    return read(f"{name}.js")
