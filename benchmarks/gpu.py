"""`simulate(device="cuda")` beside one thread of the same machine. It needs an NVIDIA GPU."""

from collections.abc import Iterator

from benchmarks.report import Row, best_of
from cranium.agents import simulate
from cranium.engine import CraniumError
from cranium.engine.selfplay.gpu.runner import driver

CHECKED = 1_000_000
WORK = (
    ("artists-scholars", "greedy", 2e9, 2e9),
    ("four-teams", "greedy", 1e9, None),
    ("artists-scholars", "optimal", 1e9, None),
    ("strangers", "greedy", 2e8, None),
    ("strangers", "bayes,greedy", 5e7, None),
    ("strangers", "thompson,greedy", 5e7, None),
)


def rows() -> Iterator[Row]:
    try:
        name = driver().get_current_device().name
    except CraniumError:
        yield Row("no GPU here", "")
        return
    for scenario, agents, games, target in WORK:

        def play(games, scenario=scenario, agents=agents, **machines):
            return simulate(scenario, agents, int(games), **machines)

        cpu, gpu = play(CHECKED, threads=1), play(CHECKED, device="cuda")
        assert (cpu.wins, cpu.lengths.tolist()) == (gpu.wins, gpu.lengths.tolist()), (cpu, gpu)
        speed = games / best_of(2, lambda play=play, games=games: play(games, device="cuda"))
        yield Row(
            f"{agents}, {scenario}, {name}",
            f"{speed / 1e6:,.0f} million games a second",
            f"{CHECKED / cpu.seconds / 1e6:.2f} million",
            f"{target / 1e6:,.0f} million" if target else "",
            speed >= target if target else None,
        )
