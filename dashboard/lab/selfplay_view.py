"""The Lab's section in which self-play streams in."""

import asyncio
import time
from dataclasses import replace
from html import escape

from panel.viewable import Viewable, Viewer

from cranium.agents import Estimate, Simulation, simulate
from cranium.agents.registry import listed
from cranium.dashboard.components.convergence import Convergence
from cranium.dashboard.components.field import Field
from cranium.dashboard.components.figures import Figures
from cranium.dashboard.components.layout import card, columns, markup, note, stack, table_html
from cranium.dashboard.components.plot import Plot
from cranium.dashboard.jobs.latest import Latest
from cranium.dashboard.jobs.selfplay import GLANCE_SECONDS, SelfPlay
from cranium.dashboard.lab.experiments import calls, scenario_file
from cranium.dashboard.lab.form import Answers
from cranium.dashboard.lab.lengths import Bars, bars, exact_lengths
from cranium.dashboard.lab.parts import StudyForm
from cranium.dashboard.lab.state import SETTLE_SECONDS, Lab
from cranium.dashboard.lab.study_view import TakeawaysCard
from cranium.dashboard.setup import Setup
from cranium.engine import CraniumError
from cranium.engine.arrays import Floats
from cranium.engine.drawing.chart import Axis, Bar, Chart, Line
from cranium.engine.drawing.picture import board_svg
from cranium.engine.estimate import proportion

GLANCE_GAMES = 100_000
MAX_GAMES = 10**10
FRAME_SECONDS = 0.3
DETAILS_SECONDS = 2  # the lengths and the heat map are heavier than the win rates

_LENGTHS = "<h2>How long is a game?</h2>"


class SelfPlaySection(Viewer):
    """Every edit starts a short run. Run plays as many games as the visitor asks for."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        names = list(lab.setup.scenario.names)
        self._lab, self._play = lab, SelfPlay(names=names, details=True, pace=0.05)
        self._starting, self._drawing = Latest(), Latest()
        self._exact: Floats | None = None
        self._unasked, self._refusal = True, ""
        self._form = StudyForm(lab, _fields, self._run, self._play.cancel, question="Run self-play")
        self._wins, self._plot = Convergence(self._play, height=230), Plot(230)
        self._lengths, self._landings = markup(_LENGTHS), markup()
        self._figures, self._behind, self._drawn = Figures(), False, 0.0
        self._takeaways = TakeawaysCard(title=lab.section)
        self._show_progress()
        self._play.param.watch(
            self._advance, ["latest", "running", "waiting", "problem", "exact", "why_inexact"]
        )
        lab.follow(self._edited)

    def __panel__(self) -> Viewable:
        lengths = card("", self._lengths, self._plot.pane)
        charts = columns(self._wins, lengths, narrowest=380, gap="12px")
        return stack(self._form, charts, self._figures, self._landings, self._takeaways, gap="12px")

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
        self._exact, self._drawn = None, time.monotonic()
        self._play.start(setup.scenario, setup.agents, games, setup.seed, seconds)
        self._exact = await exact_lengths(setup)
        self._advance()

    def _advance(self, *_: object) -> None:
        self._behind = True
        if not self._drawing.busy:
            self._drawing.start(self._keep_drawing())

    def _show_progress(self) -> None:
        play = self._play
        games = play.latest.games if play.latest else 0
        verb = "Playing:" if play.running else "Played" if games == play.planned else "Stopped at"
        asked = f"{verb} {games:,} of {play.planned:,} games"
        status = f"A quick look: {games:,} games" if self._unasked else asked
        self._form.report(
            self._refusal or play.problem,
            running=play.running,
            done=games / play.planned,
            status=play.waiting or status,
        )

    async def _keep_drawing(self) -> None:
        """Each frame holds up every other visitor a little, so there are few."""
        while self._behind:
            self._behind = False
            self._show_progress()
            self._wins.update()
            if not self._play.running or time.monotonic() > self._drawn + DETAILS_SECONDS:
                self._drawn = time.monotonic()
                self._draw(self._play.latest)
            await asyncio.sleep(FRAME_SECONDS)

    def _draw(self, run: Simulation | None) -> None:
        if run is None:
            self._lengths.object, self._landings.object = _LENGTHS + note("No games yet."), ""
            self._plot.draw(None)
            self._figures.offer({})
            self._takeaways.offer = None
            return
        shape = bars(run.lengths / run.games, self._exact)
        self._lengths.object = _LENGTHS + _lengths_html(run, shape)
        self._plot.draw(lengths := _lengths_chart(shape))
        self._figures.offer({"wins": run.chart(), "lengths": lengths})
        self._landings.object = _landings_html(run)
        self._takeaways.offer = _recording(run, min(self._play.planned, GLANCE_GAMES))


def section(lab: Lab) -> Viewer:
    return SelfPlaySection(lab)


def _fields(setup: Setup) -> list[Field]:
    sizes = [f"{10**power:,}" for power in range(3, 11)]
    return [
        Field("games", "Games to run", "1,000,000", sizes, width=160),
        Field("seed", "Seed", str(setup.seed), width=60),
    ]


def _recording(run: Simulation, games: int) -> dict[str, object]:
    """Rows would be too large a download, so the page says how to make them."""
    scenario = run.run.scenario
    given = {"agents": list(map(listed, run.agents)), "games": games, "seed": run.run.seed}
    given |= {"record_games": "games.parquet", "record_choices": "choices.parquet"}
    return {
        "files": list(scenario_file(scenario).items()),
        "note": f"To record the first {games:,} of these games, with a row for each game and "
        "a row for each choice, run either of these. A name that ends in .csv works too.",
        "calls": list(calls("simulate", simulate, scenario, given).items()),
    }


def _landings_html(run: Simulation) -> str:
    scenario = run.run.scenario
    assert run.landings is not None
    shares = run.landings[:, : scenario.board.spaces] / run.games
    heat = shares.mean(axis=0).tolist()
    # A place never decreases, so a team lands on a space once at most: each is a proportion.
    rows = [
        [str(space), *(_share_html(share, run.games) for share in by_team)]
        for space, by_team in enumerate(shares.T.tolist())
    ]
    heads = ["Space", *map(escape, scenario.names)]
    words = note(
        f"How often a team lands on each space, over {run.games:,} games. The likeliest is "
        f"space {heat.index(max(heat))}. The table has each team’s share, with 95% intervals."
    )
    table = table_html(heads, rows, folded="Landings as a table", look="figures wide")
    board = board_svg(scenario.board, heat=heat)
    return f'<section class="card"><h2>Where do teams land?</h2>{words}{table}{board}</section>'


def _share_html(share: float, games: int) -> str:
    _, low, high = proportion(share, games)
    return f'{share:.1%} <span class="note">{100 * low:.1f}–{100 * high:.1f}</span>'


def _lengths_chart(shape: Bars) -> Chart:
    turns = [first + (shape.width - 1) / 2 for first in shape.firsts]
    exact = [Estimate(share, share, share) for share in shape.exact]
    line = Line("exact", turns, exact, marked=False, seat=0)
    played = [Bar(x, 0.85 * shape.width, y) for x, y in zip(turns, shape.played, strict=True)]
    return Chart(Axis("turns"), Axis("games played", "%", 100), [line] * bool(exact), bars=played)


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
