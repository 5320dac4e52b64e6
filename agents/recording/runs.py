"""A recorded run: which rows are wanted, how they are made in chunks, and where they go."""

import os
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from cranium.agents.recording import columns, outputs
from cranium.agents.recording.outputs import Output, Where
from cranium.agents.recording.values import Valuer
from cranium.agents.registry import Agent
from cranium.agents.running.machines import Machines
from cranium.engine.errors import CraniumError
from cranium.engine.io import files
from cranium.engine.pool import Pace
from cranium.engine.selfplay import recorder
from cranium.engine.selfplay.lanes import LANES
from cranium.engine.selfplay.recorder import CHOICE, Recorded
from cranium.engine.selfplay.run import Run, Runner
from cranium.engine.selfplay.tally import Tally

if TYPE_CHECKING:
    from pandas import DataFrame

_GAMES_AT_ONCE, _WITH_CHOICES = 1 << 16, 1 << 12  # in a chunk, whose rows wait in memory


@dataclass
class Recording:
    """After a run, `frames` has the rows of games and of choices that were kept in memory."""

    games: Where
    choices: Where
    values: bool
    device: str
    frames: "Sequence[DataFrame | None]" = (None, None)

    def __post_init__(self) -> None:
        outputs.check("record_games", self.games)
        outputs.check("record_choices", self.choices)
        if self.values and not self.choices:
            raise CraniumError("values: they are columns of the choices, so record those too")
        if self:
            check_device(self.device)
        paths = [w for w in (self.games, self.choices) if not isinstance(w, bool)]
        if len({os.path.realpath(files.located(path)).casefold() for path in paths}) < len(paths):
            raise CraniumError("the games and the choices each need a file of their own")

    def __bool__(self) -> bool:
        return bool(self.games or self.choices)

    def play(
        self,
        run: Run,
        agents: Sequence[Agent],
        games: int,
        machines: Machines,
        cancel: Event | None,
    ) -> Generator[Tally, None, None]:
        """The run's counts as they come. A file appears only once it has every game."""
        valuer = Valuer(run, agents, machines.threads, cancel) if self.values else None
        work = partial(_record, bool(self.games), bool(self.choices), valuer)
        tables = (
            (self.games, recorder.game_layout(run), columns.of_games),
            (self.choices, valuer.layout if valuer else CHOICE, columns.of_choices),
        )
        with ExitStack() as stack:
            opened: list[Output | None] = [
                outputs.opened(where, layout, partial(frame, run), stack) if where else None
                for where, layout, frame in tables
            ]
            solves = self.values and not run.scenario.fixed
            chunks, played = pace(run.series, bool(self.choices), solves), 0
            for tally, *rows in machines.play(work, [run], range(games), cancel, chunks):
                played += tally.games
                for output, more in zip(opened, rows, strict=True):
                    if output:
                        output.add(more, played, games)
                yield tally
            self.frames = [output.close(played == games) if output else None for output in opened]


def check_device(device: str | None) -> None:
    if device == "cuda":
        raise CraniumError("device: a GPU cannot record; the cpu plays the same games")


def pace(series: int, choices: bool = False, solves: bool = False) -> Pace:
    """Chunks begin small, because a game may be long or need a solve."""
    most = _WITH_CHOICES if choices else _GAMES_AT_ONCE
    lanes = min(max(8 * _WITH_CHOICES // series, 1), 32 * series if choices else LANES, LANES)
    smallest = series * (1 if solves else lanes)
    return Pace(smallest, max(most, smallest))


def _record(
    of_games: bool, of_choices: bool, valuer: Valuer | None, runner: Runner, first: int, games: int
) -> Recorded:
    found = recorder.record(runner, first, games, of_games, of_choices)
    return found._replace(choices=valuer.valued(found.choices)) if valuer else found
