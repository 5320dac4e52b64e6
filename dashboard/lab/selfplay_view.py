"""The Lab's section in which self-play streams in."""

import asyncio
from dataclasses import replace
from html import escape

import panel as pn
from bokeh.models import ColumnDataSource, NumeralTickFormatter
from panel.viewable import Viewable, Viewer

from cranium.agents import Simulation
from cranium.dashboard.charts import chart, redraw
from cranium.dashboard.components.convergence import Convergence
from cranium.dashboard.components.field import Field
from cranium.dashboard.components.layout import (
    card,
    columns,
    markup,
    note,
    stack,
    table_html,
)
from cranium.dashboard.jobs import Latest
from cranium.dashboard.jobs.selfplay import GLANCE_SECONDS, SelfPlay
from cranium.dashboard.lab.form import Answers
from cranium.dashboard.lab.lengths import Bars, bars, exact_lengths
from cranium.dashboard.lab.parts import StudyForm
from cranium.dashboard.lab.state import SETTLE_SECONDS, Lab
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError
from cranium.engine.arrays import Floats
from cranium.engine.drawing.art import TEAM_ART
from cranium.engine.drawing.picture import board_svg
from cranium.engine.estimate import proportion

GLANCE_GAMES = 100_000
MAX_GAMES = 10**10
DRAW_SECONDS = 0.5  # the lengths and the heat map are heavier than the win rates

_BAR = "#9a6bff"


class SelfPlaySection(Viewer):
    """Every edit starts a short run. Run plays as many games as the visitor asks for."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        names = list(lab.setup.scenario.names)
        self._lab, self._play = lab, SelfPlay(names=names, details=True)
        self._starting, self._drawing = Latest(), Latest()
        self._exact: Floats | None = None
        self._unasked, self._refusal = True, ""
        self._form = StudyForm(lab, _fields, self._run, self._play.cancel, question="Run self-play")
        self._bars = ColumnDataSource({"turns": [], "width": [], "share": []})
        self._line = ColumnDataSource({"turns": [], "share": []})
        self._length_chart = self._chart()
        self._length_words, self._heat, self._heat_words = markup(), markup(), markup()
        self._show_progress()
        self._play.param.watch(self._advance, ["latest", "running", "waiting", "problem"])
        lab.follow(self._edited)

    def __panel__(self) -> Viewable:
        return stack(
            self._form,
            columns(
                Convergence(self._play, height=230),
                card("How long is a game?", self._length_chart, self._length_words),
                narrowest=380,
                gap="12px",
            ),
            card("Where do teams land?", self._heat_words, self._heat),
            gap="12px",
        )

    def _chart(self) -> pn.pane.Bokeh:
        plot = chart(240, x_axis_label="turns")
        plot.y_range.update(start=0)
        plot.yaxis[0].update(formatter=NumeralTickFormatter(format="0.[0]%"))
        plot.vbar("turns", "width", "share", source=self._bars, color=_BAR, line_color=None)
        plot.line("turns", "share", source=self._line, color=TEAM_ART[0].colour, line_width=3)
        return pn.pane.Bokeh(plot, margin=0)

    def _edited(self, setup: Setup) -> None:
        pause = SETTLE_SECONDS if self._starting.task else 0
        self._play.cancel()
        self._unasked, self._refusal = True, ""
        self._starting.start(self._start(setup, GLANCE_GAMES, GLANCE_SECONDS, pause))

    def _run(self, answers: Answers, unasked: bool) -> None:
        if unasked:
            return
        try:
            games = answers.whole("games", 1, MAX_GAMES)
            self._lab.setup = replace(self._lab.setup, seed=answers.seed)
            self._unasked, self._refusal = False, ""
            self._starting.start(self._start(self._lab.setup, games, float("inf"), 0))
        except CraniumError as problem:
            self._refusal = str(problem)
        self._show_progress()

    async def _start(self, setup: Setup, games: int, seconds: float, pause: float) -> None:
        await asyncio.sleep(pause)
        self._exact = None
        self._play.start(setup.scenario, setup.agents, games, setup.seed, seconds)
        self._exact = await exact_lengths(setup)
        self._advance()

    def _advance(self, *_: object) -> None:
        self._show_progress()
        if not self._drawing.busy:
            self._drawing.start(self._keep_drawing())

    def _show_progress(self) -> None:
        play = self._play
        games = play.latest.games if play.latest else 0
        verb = "Playing:" if play.running else "Played" if games == play.planned else "Stopped at"
        asked = f"{verb} {games:,} of {play.planned:,} games"
        status = f"A quick look: {games:,} games" if self._unasked else asked
        self._form.show(
            self._refusal or play.problem,
            running=play.running,
            done=games / play.planned,
            status=play.waiting or status,
        )

    async def _keep_drawing(self) -> None:
        drawn = None
        while drawn != (now := (self._play.latest, self._exact is None)):
            drawn = now
            self._draw(self._play.latest)
            await asyncio.sleep(DRAW_SECONDS)

    def _draw(self, run: Simulation | None) -> None:
        shape = bars(run.lengths / run.games, self._exact) if run else Bars([], 1, [], [])
        turns = [first + (shape.width - 1) / 2 for first in shape.firsts]

        def plot() -> None:
            widths = [0.85 * shape.width] * len(turns)
            self._bars.data = {"turns": turns, "width": widths, "share": shape.played}
            self._line.data = {"turns": turns[: len(shape.exact)], "share": shape.exact}

        redraw(self._length_chart, plot)
        self._length_words.object = _lengths_html(run, shape) if run else ""
        self._heat.object, self._heat_words.object = self._heat_html(run)

    def _heat_html(self, run: Simulation | None) -> tuple[str, str]:
        if run is None or run.landings is None:
            return board_svg(self._lab.setup.scenario.board), note("No games yet.")
        scenario = run.run.scenario
        shares = run.landings[:, : scenario.board.spaces] / run.games
        heat = shares.mean(axis=0).tolist()
        # A place never decreases, so a team lands on a space once at most: each is a proportion.
        rows = [
            [str(space), *(_share_html(share, run.games) for share in by_team)]
            for space, by_team in enumerate(shares.T.tolist())
        ]
        heads = ["Space", *map(escape, scenario.names)]
        words = (
            f"How often a team lands on each space, over {run.games:,} games. The likeliest is "
            f"space {heat.index(max(heat))}. The table has each team’s share, with 95% intervals."
        )
        table = table_html(heads, rows, folded="Landings as a table", look="figures wide")
        return board_svg(scenario.board, heat=heat), note(words) + table


def section(lab: Lab) -> Viewer:
    return SelfPlaySection(lab)


def _fields(setup: Setup) -> list[Field]:
    sizes = [f"{10**power:,}" for power in range(3, 11)]
    return [
        Field("games", "Games to run", "1,000,000", sizes, width=160),
        Field("seed", "Seed", str(setup.seed), width=60),
    ]


def _share_html(share: float, games: int) -> str:
    _, low, high = proportion(share, games)
    return f'{share:.1%} <span class="note">{100 * low:.1f}–{100 * high:.1f}</span>'


def _lengths_html(run: Simulation, shape: Bars) -> str:
    mean = run.turns
    line = "The line is exact." if shape.exact else "An exact line needs two solvable teams."
    rows = []
    for index, (first, share) in enumerate(zip(shape.firsts, shape.played, strict=True)):
        seen = proportion(min(share, 1), run.games)
        rows.append(
            [
                f"{first}–{first + shape.width - 1}" if shape.width > 1 else str(first),
                f"{share:.2%}",
                f"{100 * seen.low:.2f}–{100 * seen.high:.2f}",
                f"{shape.exact[index]:.2%}" if shape.exact else "none",
            ]
        )
    return (
        f'<p class="note">Games took <b>{mean.value:.1f} turns</b> on average (95% interval '
        f"{mean.low:.1f} to {mean.high:.1f}). Bars are self-play. {line}</p>"
        + table_html(["Turns", "played", "95% band", "exact"], rows, folded="Lengths as a table")
    )
