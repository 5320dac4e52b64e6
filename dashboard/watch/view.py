"""The game as it plays back, and the page around it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import panel as pn
import param
from panel.viewable import Child, Viewable, Viewer

from cranium.dashboard.components.address import Address, asked
from cranium.dashboard.components.assets import GAME_STYLES, Component, drawn_by, styles
from cranium.dashboard.components.convergence import Convergence
from cranium.dashboard.components.layout import markup, problems_html, stack
from cranium.dashboard.components.query import link
from cranium.dashboard.setup import DEFAULT_PRESET, Setup
from cranium.dashboard.watch.settings import Settings
from cranium.dashboard.watch.state import Watch
from cranium.engine import Game, Scenario


class Replay(Component):
    """Board, timer, controls, log and odds. It sends one message, to ask for a new game."""

    script = param.Dict(doc="See `script.script`. A new one starts to play at once.")
    odds = param.Dict(doc="See `odds.Odds`.")
    waiting = param.String(doc="Why there is no game yet.")
    speed = param.Number(1, doc="To begin with.")
    endless = param.Boolean(doc="Whether to ask for a new game when one ends.")
    aside = Child(doc="A view to show under the board.")
    aside_first = param.Boolean(doc="Whether it changes places with the odds, beside the board.")

    _esm, _importmap = drawn_by("watch/replay")
    _stylesheets = styles(*GAME_STYLES, "watch/replay", "watch/beliefs")


class WatchView(Viewer):
    """Bots play a preset or any `Scenario`; or a `Game` plays back. `looks` go to `Replay`."""

    def __init__(
        self,
        source: Setup | Scenario | Game | str = DEFAULT_PRESET,
        agents: str | Sequence[str] = (),
        **looks: Any,
    ) -> None:
        super().__init__()
        setup = source if isinstance(source, Setup) else Setup.of(source, agents)
        self.watch = watch = Watch(setup)
        long_run = Convergence(watch.self_play, caveat=partial(_stand_ins, watch))
        watch.self_play.param.watch(long_run.update, ["names", "rounds", "exact", "why_inexact"])
        self.replay = Replay(
            script=watch.param.script,
            odds=watch.param.odds,
            waiting=watch.param.waiting,
            aside=long_run.__panel__(),
            **looks,
        )
        self.replay.on_msg(lambda _: watch.new_game())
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
            self.replay,
            markup(param.bind(_assumptions, state.setup)),
            gap="12px",
        )


def page() -> Viewable:
    setup, problems = Setup.of().changed(asked())
    view = WatchView(setup)
    view.watch.problems = problems
    settings = Settings(view.watch)
    view.replay.on_msg(lambda _: settings.follow_new_game())
    query = param.bind(lambda chosen: chosen.query, view.watch.param.chosen)
    return stack(settings, view, Address(query=query, visible=False), gap="10px")


def _stand_ins(watch: Watch) -> str:
    agents = ", ".join(watch.setup.agents)
    return f"A saved game names no agents, so this assumes {agents}." if watch.setup.saved else ""


def _assumptions(setup: Setup) -> str:
    board, timer = setup.scenario.board, setup.scenario.timer
    planets = f"Planets on {', '.join(map(str, board.planets))}" if board.planets else "no Planets"
    changed = (f"{key} = {value}".lower() for key, value in setup.scenario.house_rules.items())
    house = f" <b>House rules:</b> {', '.join(changed)}." * bool(setup.scenario.house_rules)
    lab = escape(link("/lab", replace(setup, number=0, series=1, saved=None).query))
    return (
        '<p class="note"><b>Assumptions.</b> The rulebook gives no board and no odds, so these are '
        f"assumed: {board.spaces} spaces, {planets}, a wild on {100 * timer.wild:.3g}% of spins, "
        "the odds of each number of lights, and the share of Club cards. If you own the box, "
        f'<a href="{lab}">enter its true figures in the Lab</a>.{house}</p>'
    )
