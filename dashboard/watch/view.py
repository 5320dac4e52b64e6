"""The game on its stage, and the page around it."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import Any

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from cranium.dashboard.components.address import Address, asked
from cranium.dashboard.components.convergence import Convergence
from cranium.dashboard.components.layout import markup, problems_html, stack
from cranium.dashboard.components.query import link
from cranium.dashboard.setup import DEFAULT_PRESET, Setup
from cranium.dashboard.watch.settings import Settings
from cranium.dashboard.watch.stage import Stage
from cranium.dashboard.watch.state import Watch
from cranium.engine import Game, Scenario


class WatchView(Viewer):
    """Bots play a preset or any `Scenario`; or a `Game` plays back. `stage` goes to `Stage`."""

    def __init__(
        self,
        source: Setup | Scenario | Game | str = DEFAULT_PRESET,
        agents: str | Sequence[str] = (),
        **stage: Any,
    ) -> None:
        super().__init__()
        setup = source if isinstance(source, Setup) else Setup.of(source, agents)
        self.watch = watch = Watch(setup)
        self._stage = Stage(
            script=watch.param.script,
            odds=watch.param.odds,
            waiting=watch.param.waiting,
            aside=Convergence(watch.self_play).__panel__(),
            **stage,
        )
        self._stage.on_msg(lambda _: watch.new_game())
        pn.state.onload(watch.start)

    def __panel__(self) -> Viewable:
        state = self.watch.param
        # A bot can get through this game, and yet fail in another of the long run.
        problems = param.bind(
            lambda own, other: problems_html(own or [other] * bool(other)),
            state.problems,
            self.watch.self_play.param.problem,
        )
        return stack(
            markup(problems, visible=param.bind(bool, problems)),
            self._stage,
            markup(param.bind(_assumptions, state.setup)),
            gap="12px",
        )


def page() -> Viewable:
    setup, problems = Setup.of().changed(asked())
    view = WatchView(setup)
    view.watch.problems = problems
    address = Address(
        query=param.bind(lambda now: now.query, view.watch.param.setup), visible=False
    )
    return stack(Settings(view.watch), view, address, gap="14px")


def _assumptions(setup: Setup) -> str:
    board, timer = setup.scenario.board, setup.scenario.timer
    planets = f"Planets on {', '.join(map(str, board.planets))}" if board.planets else "no Planets"
    lab = escape(link("/lab", replace(setup, number=0, series=1, saved=None).query))
    return (
        '<p class="note"><b>Assumptions.</b> The rulebook gives no board and no odds, so these are '
        f"assumed: {board.spaces} spaces, {planets}, a wild on {100 * timer.wild:.3g}% of spins, "
        "the odds of each number of lights, and the share of Club cards. If you own the box, "
        f'<a href="{lab}">enter its true figures in the Lab</a>.</p>'
    )
