"""Live self-play, beside the exact answer where there is one."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import count
from threading import Event
from typing import Any

import param

from cranium.agents.shelf import Simulation, find, simulate
from cranium.dashboard import jobs
from cranium.dashboard.components.curves import Curve
from cranium.dashboard.components.layout import note, table_html, team_html
from cranium.dashboard.jobs.selfplay import in_rounds
from cranium.dashboard.shelf.figures import Figure, exactly, interval
from cranium.dashboard.shelf.look import look_of
from cranium.dashboard.shelf.setup import Setup
from cranium.engine import CraniumError
from cranium.engine.luck import MAX_SEED
from cranium.engine.shelf import Rules

GAMES = 100_000
LONGEST_SECONDS = 30
ROUND_SECONDS = 0.25  # paced for the eye: quick bots finish in a blink
STRIDE = 2.5

_Round = tuple[Simulation, list[float] | None]  # and the exact chances


class LongRun(param.Parameterized):
    agents = param.List(item_type=str)
    running = param.Boolean()
    figure = param.ClassSelector(default=Figure(""), class_=Figure)

    def __init__(self) -> None:
        super().__init__()
        self.job = jobs.Latest()
        self._rules: Rules[Any] | None = None
        self._runs = count()  # each has a seed of its own

    def follow(self, setup: Setup) -> None:
        """Run again if the rules have changed."""
        if setup.rules != self._rules:
            agents = self.agents or list(look_of(setup.game).rivals)
            self.run(setup, (agents + agents[-1:] * setup.rules.seats)[: setup.rules.seats])

    def run(self, setup: Setup, agents: Sequence[str]) -> None:
        _, bots = find(setup.game).set_up(agents, asdict(setup.rules))
        self._rules = setup.rules
        waiting = Figure(note("Playing the first games…"))
        self.param.update(agents=[bot.name for bot in bots], running=True, figure=waiting)
        self.job.start(self._play(replace(setup, seed=(setup.seed + next(self._runs)) % MAX_SEED)))

    def stop(self) -> None:
        self.job.cancel()
        self.running = False
        if not self.figure.curves:
            self.figure = Figure(note("Stopped before a game had ended."))

    async def _play(self, setup: Setup) -> None:
        names, settings, pace = self.agents, asdict(setup.rules), ROUND_SECONDS
        shown: list[Simulation] = []

        def work(tell: jobs.Tell, cancel: Event) -> _Round:
            entry = find(setup.game)
            rules, bots = entry.set_up(names, settings)
            exact = entry.exact(rules, bots)

            def tell_round(share: float, so_far: Simulation) -> None:
                tell(share, (so_far, exact))

            record = in_rounds(tell_round, cancel, STRIDE, pace, LONGEST_SECONDS)
            options = settings | {"seed": setup.seed, "threads": 1, "progress": record}
            return simulate(setup.game, bots, GAMES, **options, cancel=cancel), exact

        def show(run: Simulation, exact: list[float] | None) -> None:
            if not shown or run.games > shown[-1].games:
                shown.append(run)
                self.figure = _figure(shown, exact)

        def advance(progress: jobs.Progress) -> None:
            if progress.result:
                show(*progress.result)
            elif progress.waiting:
                self.figure = Figure(note(f"{progress.words('Self-play')}…"))

        try:
            show(*await jobs.run(work, jobs.STUDY, progress=advance, pace=pace))
        except CraniumError as problem:
            self.figure = Figure(note(f"No self-play: {problem}."))
        self.running = False


def _figure(rounds: list[Simulation], exact: list[float] | None) -> Figure:
    last, games = rounds[-1], [each.games for each in rounds]
    head = [f"{last.games:,} games", "won, 95% interval"]
    rows = [
        [team_html(seat, name), interval(last.win_rates[seat])]
        for seat, name in enumerate(last.agents)
    ]
    if last.draws:
        rows.append(["drawn", interval(last.draw_rate)])
    if exact:
        head.append("exact, dashed")
        for row, chance in zip(rows, [*exact, 1 - sum(exact)], strict=False):
            row.append(f"<b>{exactly(chance)}</b>")
    length, low, high = last.length
    spread = f" ({low:.2f} to {high:.2f})" if last.games > 1 else ""
    words = (
        f"A game takes {length:.2f} {last.rules.unit} on average{spread}. Seed\u00a0{last.seed}."
    )
    curves = [
        Curve(
            games,
            [each.win_rates[seat] for each in rounds],
            [exact[seat]] * len(games) if exact else (),
        )
        for seat in range(last.rules.seats)
    ]
    return Figure(table_html(head, rows) + note(words), curves)
