"""Self-play's win rates, closing on the exact answer."""

from collections.abc import Callable
from html import escape

from panel.viewable import Viewable, Viewer

from cranium.dashboard.components.curves import Curve, Curves
from cranium.dashboard.components.layout import card, markup, table_html, team_html
from cranium.dashboard.jobs.selfplay import OPENING, SelfPlay


class Convergence(Viewer):
    def __init__(self, play: SelfPlay, height: int = 170, caveat: Callable[[], str] = str) -> None:
        super().__init__()
        self._play, self._caveat = play, caveat
        self._curves = Curves(height, True, x_axis_type="log", x_range=(OPENING[0], 100_000))
        self._table = markup(self._table_html())
        play.param.watch(self._update, ["names", "rounds", "exact", "why_inexact"])

    def __panel__(self) -> Viewable:
        return card("Who wins in the long run?", self._table, self._curves.pane)

    def _update(self, *_: object) -> None:
        play, games = self._play, [one.games for one in self._play.rounds]
        exact = play.exact or [None] * len(play.names)
        curves = [
            Curve(games, rates, () if chance is None else [chance] * len(games))
            for *rates, chance in zip(*(one.win_rates for one in play.rounds), exact, strict=True)
        ]
        self._table.object = self._table_html()
        self._curves.show(curves if games else [], until=1.6 * max(play.planned, 100))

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
