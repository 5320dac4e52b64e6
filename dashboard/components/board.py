"""The board, with pieces that hop."""

from collections.abc import Sequence
from typing import Any

import param

from cranium.dashboard.components.assets import Component, drawn_by, styles
from cranium.engine import Board
from cranium.engine.drawing.picture import board_svg


class BoardView(Component):
    """Set `places` and the pieces hop there. Call `draw` for another board, teams or shading."""

    svg = param.String()
    places = param.List(item_type=int)

    _esm, _importmap = drawn_by("components/board")
    _stylesheets = styles("components/board")

    def __init__(
        self,
        board: Board,
        names: Sequence[str] = (),
        heat: Sequence[float] | None = None,
        **params: Any,
    ) -> None:
        super().__init__(**params)
        self.draw(board, names, heat)

    def draw(
        self, board: Board, names: Sequence[str] = (), heat: Sequence[float] | None = None
    ) -> None:
        places = self.places if len(self.places) == len(names) else [0] * len(names)
        self.param.update(svg=board_svg(board, names, places, heat), places=places)
