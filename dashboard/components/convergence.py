"""Self-play's win rates, closing on the exact answer."""

from collections.abc import Callable
from html import escape

from panel.viewable import Viewable, Viewer

from cranium.dashboard.components.layout import card, markup, table_html, team_html
from cranium.dashboard.components.plot import Plot
from cranium.dashboard.jobs.selfplay import OPENING, SelfPlay
from cranium.engine.drawing.chart import Axis, Chart, Guide, Line

_CHANCE = Axis("", "%", 100, ticks=(0, 25, 50, 75, 100), span=(-3, 103))


class Convergence(Viewer):
    """Call `update` whenever it should catch up with the run."""

    def __init__(self, play: SelfPlay, height: int = 170, caveat: Callable[[], str] = str) -> None:
        super().__init__()
        self._play, self._caveat = play, caveat
        self._plot, self._table = Plot(height), markup()
        self.update()

    def __panel__(self) -> Viewable:
        return card("", self._table, self._plot.pane)

    def update(self, *_: object) -> None:
        play, games = self._play, [one.games for one in self._play.rounds]
        first, last = OPENING[0], 1.6 * max(play.planned, 100)
        teams = enumerate(zip(*(one.win_rates for one in play.rounds), strict=True))
        lines = [Line("", games, rates, seat=seat) for seat, rates in teams]
        exact = [Guide("", (first, y), (last, y), seat) for seat, y in enumerate(play.exact)]
        self._table.object = f"<h2>Who wins in the long run?</h2>{self._table_html()}"
        self._plot.draw(Chart(Axis("", log=True, span=(first, last)), _CHANCE, lines, exact))

    def _table_html(self) -> str:
        play, run = self._play, self._play.latest
        rows = []
        for seat, name in enumerate(play.names):
            won, band, exact = "…", "", "none" if play.why_inexact else "…"
            if run:
                win = run.win_rates[seat]
                won, band = f"{win.value:.2%}", f"{100 * win.low:.2f}–{100 * win.high:.2f}"
            if play.exact:
                exact = f"{play.exact[seat]:.2%}"
            rows.append([team_html(seat, name), f"<b>{won}</b>", band, f"<b>{exact}</b>"])
        notes = [play.why_inexact or "Each band narrows onto its dashed line, the exact answer."]
        if run and run.unfinished:
            notes.append(f"{run.unfinished:,} games never finished.")
        notes.append(self._caveat())
        heads = [f"{run.games if run else 0:,} games", "won", "95% band", "exact"]
        return f'{table_html(heads, rows)}<p class="note">{escape(" ".join(notes))}</p>'
