"""The component that plays a game back."""

import param
from panel.viewable import Child

from cranium.dashboard.components.assets import GAME_STYLES, Component, drawn_by, styles


class Stage(Component):
    """Board, timer, controls, log and odds. It sends one message, to ask for a new game."""

    script = param.Dict(doc="See `script.script`. A new one starts to play at once.")
    odds = param.Dict(doc="See `odds.Odds`.")
    waiting = param.String(doc="Why there is no game yet.")
    speed = param.Number(1, doc="To begin with.")
    endless = param.Boolean(doc="Whether to ask for a new game when one ends.")
    aside = Child(doc="A view to show under the board.")
    aside_first = param.Boolean(doc="Whether it changes places with the odds, beside the board.")

    _esm, _importmap = drawn_by("watch/stage")
    _stylesheets = styles(*GAME_STYLES, "watch/stage", "watch/beliefs")
