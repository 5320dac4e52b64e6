"""A run made ready for the GPU."""

import warnings
from typing import Any

import numpy as np

from cranium.engine.bots.compiling import memory
from cranium.engine.errors import BotError, CraniumError
from cranium.engine.rules import MAX_TEAMS, TURN_LIMIT
from cranium.engine.selfplay.calls import TRIPPED
from cranium.engine.selfplay.lanes import LAYOUT
from cranium.engine.selfplay.run import Run, Runner
from cranium.engine.selfplay.tally import Batch, Tally

TRIAL_GAMES = 10_000  # of a user's bot on the CPU, which can say what is wrong with it


def driver() -> Any:
    """`numba.cuda`, if it has a GPU to drive."""
    try:
        from numba import cuda

        if not cuda.is_available():
            raise RuntimeError("no NVIDIA GPU was found")
    except Exception as problem:  # a missing package, driver or toolkit each fails in its own way
        raise CraniumError(
            f"device: cannot use cuda: {problem}. It needs an NVIDIA GPU with its driver, and "
            "pip install 'cranium-lab[cuda]'; the default, cpu, gives the same counts"
        ) from None
    return cuda


class GpuRunner(Runner):
    def __init__(self, run: Run) -> None:
        if run.has_oracle:
            raise BotError(
                "optimal solves each game of drawn teams, which a GPU cannot; use the cpu"
            )
        self._cuda = driver()
        super().__init__(run)

    def _compile(self) -> None:
        from cranium.engine.selfplay.gpu import kernels

        seats = [kernels.Seat()] * MAX_TEAMS
        fresh = [np.zeros(1, seat.layout) for seat in seats]
        if self.users_bots:
            trial = Runner(self.run)
            if not trial.interpreted:
                trial.play(0, -(-TRIAL_GAMES // self.run.series) * self.run.series)
            for (name, _), cause in trial.interpreted:
                raise BotError(f"bot {name} cannot be compiled for the GPU: {cause}; use the cpu")
        for seat, bot in self._bots.items():
            record = memory.memory_of(bot)
            fresh[seat] = record.view((np.record, record.dtype))
            seats[seat] = kernels.Seat(memory.kind_of(bot), fresh[seat].dtype)
        lanes = self._lanes()
        flags = map(bool, (lanes.any_drawn, lanes.wide, lanes.counting))
        self._kernels, self._kernel = kernels, kernels.play_games(tuple(seats), *flags)
        send = self._cuda.to_device
        self._given = send(np.array([lanes])), send(self._plans.ravel()), tuple(map(send, fresh))
        try:
            self.tally(0, 0)
        except Exception as problem:
            if not self.users_bots:
                raise
            names = " and ".join(self.users_bots)
            raise BotError(f"bot {names} cannot be compiled for the GPU; use the cpu") from problem

    def play(self, first: int, games: int, listen: None = None) -> Batch:  # type: ignore[override]
        winners, turns, *details = (array.copy_to_host() for array in self._launch(first, games))
        if not turns.all():
            number = first + int(turns.argmin())
            self.run.replay(number)  # compiled code cannot say what went wrong, but Python can
            raise BotError(f"a bot cannot play game {number} on the GPU: {TRIPPED}; use the cpu")
        return Batch(winners, turns, *self._details(*details))

    def tally(self, first: int, games: int) -> Tally:
        """Counted on the GPU, which plays games faster than it could send them."""
        if self.run.series > 1:
            return super().tally(first, games)
        winners, turns, *details = self._launch(first, games)
        ends = self._cuda.to_device(np.zeros((TURN_LIMIT + 1, MAX_TEAMS + 1), np.int64))
        self._start(self._kernels.count_games, min(games // 256, 2**18), winners, turns, ends)
        ends = ends.copy_to_host()
        if ends[0].any():
            return super().tally(first, games)  # to find the game in which a bot failed
        wins, lengths = ends.sum(axis=0)[: len(self.run.players)], ends.sum(axis=1)
        counted = self._details(*(array.copy_to_host() for array in details))
        return Tally.of_single_games(wins, np.trim_zeros(lengths, "b"), *counted)

    def _launch(self, first: int, games: int) -> tuple[Any, ...]:
        cuda = self._cuda
        winners, turns = cuda.device_array(games, np.int8), cuda.device_array(games, np.int32)
        landings = cuda.to_device(np.zeros(LAYOUT["landings"].shape, np.int64))
        choices = cuda.to_device(np.zeros(LAYOUT["choices"].shape, np.int64))
        results = winners, turns, landings, choices
        self._start(self._kernel, games // self.run.series, *self._given, first, *results)
        return results

    def _start(self, kernel: Any, threads: int, *arguments: Any) -> None:
        block = min(max(threads, 1), self._kernels.BLOCK)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*Grid size")  # a short run need not fill the GPU
            kernel[max(-(-threads // block), 1), block](*arguments)
