"""The component that holds a game's board, its controls and its statistics."""

from functools import cache

import param
from panel.viewable import Children

from cranium.dashboard.components.assets import Component, modules, styles
from cranium.dashboard.shelf.look import stem


class Stage(Component):
    """See `Sitting` for `frame` and `due`, and `ShelfView` for the messages that it sends."""

    words = param.Dict(doc="The title, the rules and the headings.")
    form = param.Dict(doc="See `Setup.form`.")
    problem = param.String()
    frame = param.Dict()
    due = param.Dict()
    position = param.String()
    study = param.String()
    long_run = param.Dict()
    charts = Children(doc="That of self-play, and then the study's if it has one.")


@cache
def stage_for(game: str) -> type[Stage]:
    """A page loads the board of its own game only."""
    own = f"shelf/games/{stem(game)}"
    assets = {
        "_esm": f'import {{Board}} from "cranium/{own}"\n'
        'import {stage} from "cranium/shelf/stage"\n'
        "export const render = ({model}) => stage(model, Board)",
        "_importmap": modules("shelf/stage", own),
        "_stylesheets": styles("components/controls", "shelf/stage", own),
        "__module__": __name__,
    }
    return type(game.title().replace("-", ""), (Stage,), assets)
