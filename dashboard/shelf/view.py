"""The shelf, and one game taken down from it."""

from collections.abc import Mapping
from typing import Any

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from cranium.agents.shelf import GAMES, find
from cranium.dashboard.components.address import Address, asked
from cranium.dashboard.components.assets import read
from cranium.dashboard.components.curves import Curves
from cranium.dashboard.components.layout import markup, problems_html, stack
from cranium.dashboard.shelf.long_run import GAMES as LONG_RUN_GAMES
from cranium.dashboard.shelf.long_run import LongRun
from cranium.dashboard.shelf.look import look_of, stem, whole
from cranium.dashboard.shelf.setup import Setup
from cranium.dashboard.shelf.sitting import Sitting
from cranium.dashboard.shelf.stage import stage_for
from cranium.engine import CraniumError
from cranium.engine.errors import shown


class ShelfView(Viewer):
    """One game, to play or watch. `choices` are as in the address: `seats="you,perfect"`."""

    def __init__(self, source: Setup | str, **choices: Any) -> None:
        super().__init__()
        setup = source if isinstance(source, Setup) else Setup.of(source)
        self.sitting = sitting = Sitting(setup.changed(choices))
        self.long_run = long_run = LongRun()
        look, entry = sitting.look, find(setup.game)
        charts = [
            Curves(200, x_axis_label="games", x_axis_type="log", x_range=(3, 2 * LONG_RUN_GAMES))
        ]
        long_run.param.watch(lambda change: charts[0].show(change.new.curves), "figure")
        if look.study_axis:
            charts.append(Curves(200, x_axis_label=look.study_axis))
            sitting.param.watch(lambda change: charts[1].show(change.new.curves), "study")
        told = "rules", "assumed", "keys", "position_title", "study_title"
        self.stage = stage_for(setup.game)(
            words={"title": entry.title, "teaches": entry.teaches}
            | {name: getattr(look, name) for name in told},
            form=param.bind(Setup.form, sitting.param.setup),
            frame=sitting.param.frame,
            due=sitting.param.due,
            position=sitting.param.position,
            study=param.bind(lambda figure: figure.html, sitting.param.study),
            long_run=param.bind(
                lambda agents, running, figure: {
                    "agents": agents,
                    "running": running,
                    "html": figure.html,
                },
                *(long_run.param[name] for name in ("agents", "running", "figure")),
            ),
            charts=[each.pane for each in charts],
        )
        self.stage.on_msg(lambda event: self.receive(event.data))
        pn.state.onload(lambda: self._start(sitting.setup))

    def __panel__(self) -> Viewable:
        return self.stage

    def receive(self, message: Any) -> None:
        try:
            self._obey(message)
        except CraniumError as problem:
            self.stage.problem = str(problem)

    def _obey(self, message: Any) -> None:
        sitting = self.sitting
        match message:
            case {"ask": "advance"}:
                sitting.advance(whole(message, "frame"))
                return  # nobody did this, so a problem stays on show
            case {"ask": "move"}:
                sitting.move(message)
            case {"ask": "again"}:
                sitting.again()
            case {"ask": "take back"}:
                sitting.take_back()
            case {"ask": "set up", "choices": Mapping() as choices}:
                self._start(sitting.setup.changed(choices))
            case {"ask": "run", "agents": str(agents)}:
                self.long_run.run(sitting.setup, agents.split(","))
            case {"ask": "stop"}:
                self.long_run.stop()
            case _:
                raise CraniumError(f"cannot understand {shown(message)}")
        self.stage.problem = ""

    def _start(self, setup: Setup) -> None:
        self.sitting.start(setup)
        self.long_run.follow(setup)


def page() -> Viewable:
    choices = asked()
    game = choices.pop("game", "")
    if not game:
        return _shelf([])
    try:
        find(game)
    except CraniumError as problem:
        return _shelf([str(problem)])
    setup, problems = Setup.of(game).asked(choices)
    view = ShelfView(setup)
    view.stage.problem = ". ".join(problems)
    query = param.bind(lambda setup: setup.query, view.sitting.param.setup)
    return stack(view, Address(query=query, visible=False))


def _shelf(problems: list[str]) -> Viewable:
    return markup(
        '<section class="shelf"><h1>The shelf</h1><p class="pitch">Short games from the same '
        "family. Each one shows a side of chance or strategy that Turbo cannot.</p>"
        f"{problems_html(problems)}<ul>{''.join(map(_box, GAMES))}</ul></section>",
        read("shelf/shelf.css"),
    )


def _box(game: str) -> str:
    entry, look = find(game), look_of(game)
    cover = read(f"shelf/games/{stem(game)}.svg")
    return (
        f'<li class="card">{cover}<h2>{entry.title}</h2><p>{entry.teaches}</p><div>'
        f'<a class="play" href="?game={game}" aria-label="Play {entry.title}">Play</a>'
        f'<a href="?game={game}&amp;seats={look.opponent},{look.opponent}" '
        f'aria-label="Watch {entry.title}">Watch</a></div>'
    )
