"""Live self-play, beside the exact answer where there is one."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from threading import Event

from cranium.agents.shelf import Simulation, find, simulate
from cranium.dashboard import jobs
from cranium.dashboard.components.layout import note, table_html, team_html
from cranium.dashboard.jobs.selfplay import GLANCE_SECONDS, in_rounds
from cranium.dashboard.rooms import Chores, Parts
from cranium.dashboard.shelf.choices import PEOPLE, Choices
from cranium.dashboard.shelf.figures import Curve, Figure, exactly, interval
from cranium.dashboard.words import counted
from cranium.engine import CraniumError
from cranium.engine.luck import MAX_SEED

GAMES = 100_000
LONGEST_SECONDS = 30
ROUND_SECONDS = 0.25  # paced for the eye: quick bots finish in a blink
STRIDE = 2.5

_Round = tuple[Simulation, list[float] | None]  # and the exact chances


class LongRun:
    """One run. Unless `agents` are asked for, it is a glance at those who are seated."""

    def __init__(self, choices: Choices, agents: Sequence[str] = ()) -> None:
        entry = find(choices.game)
        seated = [entry.usual if name in PEOPLE else name for name in choices.seats]
        _, bots = entry.set_up(agents or seated, asdict(choices.rules))
        self.choices, self.agents, self.asked = choices, [bot.name for bot in bots], bool(agents)
        self.running, self.figure = True, Figure(note("Playing the first games…"))
        self._rounds: list[Simulation] = []

    def again(self, agents: Sequence[str]) -> "LongRun":
        return LongRun(replace(self.choices, seed=(self.choices.seed + 1) % MAX_SEED), agents)

    def stop(self) -> None:
        self.running = False
        if not self._rounds:
            self.figure = Figure(note("Stopped before a game had ended."))

    def shown(self) -> Parts:
        return {"agents": self.agents, "running": self.running, "figure": self.figure}

    def chores(self) -> Chores:
        """The second ends whenever the figure changes, which has the room show it."""
        changed = partial(self._changed, self.figure)
        return {self: self._play, (self, self.figure.html): changed} if self.running else {}

    async def _changed(self, figure: Figure) -> None:
        while self.figure is figure:
            await asyncio.sleep(0.05)

    async def _play(self) -> None:
        choices, names, pace = self.choices, self.agents, ROUND_SECONDS
        settings = asdict(choices.rules)
        lane, seconds = (jobs.STUDY, LONGEST_SECONDS) if self.asked else (jobs.PAGE, GLANCE_SECONDS)

        def work(tell: jobs.Tell, cancel: Event) -> _Round:
            entry = find(choices.game)
            rules, bots = entry.set_up(names, settings)
            exact = entry.exact(rules, bots)

            def tell_round(share: float, so_far: Simulation) -> None:
                tell(share, (so_far, exact))

            record = in_rounds(tell_round, cancel, STRIDE, pace, seconds)
            options: Parts = settings | {"seed": choices.seed, "threads": 1, "progress": record}
            return simulate(choices.game, bots, GAMES, **options, cancel=cancel), exact

        def advance(progress: jobs.Progress) -> None:
            if progress.result:
                self._show(*progress.result)
            elif progress.waiting and not self._rounds:
                self.figure = Figure(note(f"{progress.words('Self-play')}…"))

        try:
            self._show(*await jobs.run(work, lane, progress=advance, pace=pace))
        except CraniumError as problem:
            self.figure = Figure(note(f"No self-play: {problem}."))
        self.running = False

    def _show(self, run: Simulation, exact: list[float] | None) -> None:
        if not self._rounds or run.games > self._rounds[-1].games:
            self._rounds.append(run)
            self.figure = _figure(self._rounds, exact, self.choices.seats)


def _figure(rounds: list[Simulation], exact: list[float] | None, seats: Sequence[str]) -> Figure:
    last, games = rounds[-1], [each.games for each in rounds]
    head = [counted(last.games, "game"), "won, 95% interval"]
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
    words = f"A game takes {length:.2f} {last.rules.unit} on average{spread}."
    if low == high:
        words = f"Every game took {length:g} {last.rules.unit}."
    words += f" Seed\u00a0{last.seed}."
    words += " A bot stands in for each person." * any(name in PEOPLE for name in seats)
    curves = [
        Curve(
            games,
            [each.win_rates[seat] for each in rounds],
            [exact[seat]] * len(games) if exact else (),
        )
        for seat in range(last.rules.seats)
    ]
    return Figure(table_html(head, rows) + note(words), curves)
