"""What every experiment shares.

An experiment is a generator of ever fuller results. It gets its counts from a `Context`, which
writes them in the journal, so running it again picks up wherever it had got to.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, TypeVar

import numpy as np

from cranium.agents.lab import manifest
from cranium.agents.lab.journal import Folder, Journal
from cranium.agents.registry import MOST_SETTINGS, Agent
from cranium.agents.running.machines import Machines
from cranium.agents.selfplay import play, say_slow, set_up
from cranium.engine import checks, jit
from cranium.engine.arrays import Ints
from cranium.engine.drawing.chart import Plottable
from cranium.engine.errors import CancelledError, CraniumError
from cranium.engine.game import Game
from cranium.engine.pool import Pace
from cranium.engine.rules import TURN_LIMIT
from cranium.engine.scenario import Scenario
from cranium.engine.selfplay.run import Run
from cranium.engine.selfplay.simulation import unfinished_words

if TYPE_CHECKING:
    from pandas import DataFrame


class Options(TypedDict, total=False):
    """How to run an experiment. None of these changes its result."""

    threads: int | None
    device: str
    cluster: Any
    out: Folder  # to write to, and to resume from
    repeats: Folder  # of a run that this one must equal; `rerun` sets it
    extends: Folder  # of a shorter run whose counts this one may use; likewise
    progress: Callable[[Any], None] | None  # is given the result so far
    cancel: Event | None  # set it to get the result so far


class Match(NamedTuple):
    """One table of an experiment, with all that replays its games."""

    scenario: Scenario
    agents: Sequence[Agent]
    seed: int
    series: int = 1

    def game(self, number: int) -> Game:
        return play(self.scenario, self.agents, seed=self.seed, number=number, series=self.series)

    def run(self, threads: int | None = None, cancel: Event | None = None) -> Run:
        return set_up(*self, threads=threads, cancel=cancel)


@dataclass(eq=False, repr=False, kw_only=True)
class Result(Plottable):
    done: float = 0.0  # the share of the work; below 1 while under way or if cancelled
    seconds: float = 0.0
    manifest: Mapping[str, Any] = field(default_factory=dict)
    equals_original: bool | None = None  # True for a repeat; one that differs is refused
    notes: Sequence[str] = ()  # on whether it was repeated, resumed or read, and can be repeated
    dated: bool = False  # see `manifest.is_dated`

    def rows(self) -> list[dict[str, Any]]:
        """The results as a tidy table."""
        return [row | {"unfinished": None} if self.dated else row for row in self._rows()]

    @property
    def unfinished(self) -> int | None:
        """The games that the turn limit stopped, which nobody won; None if they went uncounted."""
        return None if self.dated else self._unfinished

    @property
    def summary(self) -> str:
        """What it shows, in a few sentences."""
        stopped = self._unfinished
        return f"{self._finding} {unfinished_words(stopped)}" if stopped else self._finding

    @abstractmethod
    def _rows(self) -> list[dict[str, Any]]: ...

    @property
    @abstractmethod
    def _unfinished(self) -> int: ...

    @property
    @abstractmethod
    def _finding(self) -> str: ...

    @property
    @abstractmethod
    def matches(self) -> Sequence[Match]:
        """The tables at which its games were played, as the `match` column numbers them."""

    def game(self, number: int, match: int = 0) -> Game:
        if not (matches := self.matches):
            raise CraniumError("match: this run stopped before it had played any")
        table = matches[checks.whole("match", match, 0, len(matches) - 1, CraniumError)]
        if self.dated and (ties := manifest.ties(table.agents)):
            raise CraniumError(f"this run's games cannot be replayed: {ties}")
        return table.game(number)

    def to_dict(self) -> dict[str, Any]:
        keys = "summary", "unfinished", "equals_original", "notes", "seconds"
        return {key: getattr(self, key) for key in keys} | {"rows": self.rows()}

    def to_frame(self) -> "DataFrame":
        from pandas import DataFrame

        return DataFrame(self.rows())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join([self.summary, *self.notes])}>"


R = TypeVar("R", bound=Result)


class Context(NamedTuple):
    """Where an experiment runs, where it writes its counts, and what stops it."""

    machines: Machines
    journal: Journal
    cancel: Event | None

    def totals(
        self,
        name: str,
        count: Callable[..., Ints],
        runs: Callable[[], Sequence[Run]],
        games: range,
        pace: Pace | None = None,
        known: Any = None,
    ) -> Iterator[tuple[int, Ints]]:
        """The games played so far and the sum of their `count`, as both grow.

        `known` is such a pair for the first of these games, from a shorter run.
        """
        if known and name not in self.journal.entries:
            self.journal.note(name, known)
        played, total = self.journal.entries.get(name, (0, 0))
        if played:
            yield played, np.array(total)
        if played < len(games):
            counted = partial(_counted, count)
            parts = self.machines.play(counted, runs(), games[played:], self.cancel, pace)
            for more, part in parts:
                self.journal.check_open()  # another release's total may have another shape
                played, total = played + more, part + total
                self.journal.note(name, (played, total.tolist()))
                yield played, total
        if played < len(games):
            raise CancelledError

    def runs(self, *matches: Match) -> list[Run]:
        return [match.run(self.machines.threads, self.cancel) for match in matches]


def _counted(count: Callable[..., Ints], *runners_first_games: Any) -> tuple[int, Ints]:
    return runners_first_games[-1], count(*runners_first_games)


def conduct(
    name: str, settings: Mapping[str, Any], steps: Callable[[Context], Iterator[R]], how: Options
) -> R:
    """Run an experiment. Its first step must be the result of no work at all."""
    checks.table(name, how, Options.__annotations__, error=CraniumError)
    clock, progress = jit.stopwatch(), how.get("progress")
    machines = Machines(how.get("threads"), how.get("device", "cpu"), how.get("cluster"))
    wanted = manifest.of(name, settings)
    ties, notes = manifest.ties(manifest.agents_in(settings)), manifest.warnings(wanted)
    journal = Journal(how.get("out"), wanted, how.get("repeats"), ties, how.get("extends"))
    notes, slow = [f"{note}." for note in notes], False
    try:
        for result in steps(Context(machines, journal, how.get("cancel"))):
            result.seconds, result.manifest = clock(), wanted
            result.notes, result.dated = notes, journal.dated
            if not slow and (
                slow := bool(result.unfinished and journal.played and result.done < 1)
            ):
                say_slow(TURN_LIMIT)
            if progress:
                progress(result)
        result.equals_original, origin = journal.conclude(result.rows())
        result.notes = [*notes, origin] if origin else notes
    except CancelledError:
        pass
    finally:
        journal.save()
    return result


def labels(agents: Sequence[Agent]) -> list[str]:
    """Their names, shortened if they are long, and numbered where two are alike."""
    names = [
        agent.name if len(agent.settings) <= MOST_SETTINGS else f"{agent.base}(...)"
        for agent in agents
    ]
    copies = (names[:at].count(name) for at, name in enumerate(names))
    return [f"{name} #{n + 1}" if n else name for name, n in zip(names, copies, strict=True)]
