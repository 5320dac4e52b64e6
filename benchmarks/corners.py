"""The largest and slowest inputs, beside release 0.1.0, whose answers must be the same.

Times are the processor's, with any worker processes included.
"""

import json
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from benchmarks.released import Version, versions
from benchmarks.report import Row
from cranium.agents.skill.columns import COLUMNS
from cranium.engine import Character
from cranium.engine.io import sheets

# Each defines `work()`, which gives some figures of its answer, and compiles what that needs.
FOUR = """
from cranium.agents import solve
solve("classroom", "optimal")
work = lambda: solve("four-teams", "optimal", threads=1).win_probability
"""
LENGTHS = """
from cranium.agents import solve
from cranium.engine import Scenario, Team
solve("classroom").length_distribution()
slow = Scenario([Team("A", 0.001, 0.001, 0.001), Team("B", 0.002, 0.002, 0.002)])
work = lambda: solve(slow).length_distribution()[10_000::10_000].tolist()
"""
BINGO = """
from cranium.agents.shelf import simulate
simulate("bingo-bunch", "optimal", 1)
work = lambda: simulate("bingo-bunch", "optimal", 1000, threads=1).wins
"""
FIT = """
from cranium.agents.skill import fit
def work():
    found = fit(sys.argv[1])
    return [*found.rates.flat, *found.low.flat]
"""
IMPORT = """
import gc, pathlib, tempfile
from matches import Visitor, upload
try:
    from cranium.dashboard.play.desk import PlayDesk as page
    collect_seldom = gc.freeze
except ImportError:
    from cranium.dashboard.jobs.worker import collect_seldom
    page = "play"
def visitor(file):
    (one := Visitor(page, pathlib.Path(folder.name))).send("import profile", content=file)
    return one.send("settings", settings={})
folder = tempfile.TemporaryDirectory()
small, large = (upload(pathlib.Path(file).read_bytes()) for file in sys.argv[1:])
visitor(small)
collect_seldom()  # as each version's server does
def work():
    lobby = visitor(large)
    return [lobby["answered"], *(deck["cards"] for deck in lobby["decks"])]
"""
_TIMED = """
import json, sys, time, psutil
{}
def used():
    return time.process_time() + sum(sum(p.cpu_times()[:2]) for p in psutil.Process().children())
began = used()
answer = work()
seconds = used() - began
try:
    from resource import RUSAGE_SELF, getrusage
    peak = getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
except ImportError:
    peak = psutil.Process().memory_info().peak_wset
print(json.dumps([seconds, peak, answer]))
"""
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}
PROFILE = Path(__file__).parents[1] / "tests/released/exports/cranium-profile.json"


def races(teams: int, cards: int) -> str:
    """A league whose teams differ as strangers do. A third of its cards are Club races."""
    luck, log = np.random.default_rng(0), []
    logits = sum(luck.normal(0, 0.5, shape) for shape in [(teams, 1, 1), (teams, 1, 4)])
    rates = 1 / (1 + np.exp(-logits - luck.normal(0.2, 0.3, (teams, 3, 4))))
    for team, gap, deck, c in luck.integers([0, 1, 0, 0], [teams, teams, 3, 4], (cards, 4)):
        pair, drawn = [team, (team + gap) % teams], (f"Team {team}", Character(c).key)
        if deck < 2:
            right = luck.binomial(1 + 2 * deck, rates[team, deck, c])
            log.append((*drawn, ("main", "rally")[deck], right, None, None))
        else:
            times = luck.exponential(-1 / np.log1p(-rates[pair, 2, c]))
            winner = f"Team {pair[times.argmin()]}" if times.min() < 1 else None
            log.append((*drawn, "club", None, f"Team {team} | Team {pair[1]}", winner))
    return sheets.write(COLUMNS, log)


def profile(games: int, decks: int, cards: int) -> str:
    """In the release's format, which both versions read."""
    empty = json.loads(PROFILE.read_bytes()) | {"settings": {}}
    counts = {"right": [[3] * 4] * 3, "tried": [[5] * 4] * 3, "overruled": 0}
    times = (datetime.fromtimestamp(1.7e9 + 600 * game, UTC).isoformat() for game in range(games))
    files = {
        f"Deck {deck}": "activity,prompt,answer,why\n"
        + "".join(
            f"Factoid,Who keeps shelf {card} of room {deck} in the old library by the river?,"
            f"Keeper {card},The keepers are listed by the door and each has had the one shelf "
            "for as long as anybody can remember.\n"
            for card in range(cards)
        )
        for deck in range(decks)
    }
    own = {name: b64encode(text.encode()).decode() for name, text in files.items()}
    return json.dumps(empty | {"games": [counts | {"time": t} for t in times], "own_decks": own})


def compared(
    both: tuple[Version, Version],
    work: str,
    program: str,
    times: int,
    *words: str,
    **settings: str,
) -> Row:
    runs = (json.loads(one.run(_TIMED.format(program), *words, **settings)) for one in both)
    (seconds, peak, answer), (before, peak_before, expected) = runs
    np.testing.assert_allclose(answer, expected, rtol=1e-7)
    measured = f"{seconds:.2f} s, {before / seconds:.1f}× as fast, {peak / 1e6:.0f} MB"
    baseline = f"0.1.0: {before:.2f} s, {peak_before / 1e6:.0f} MB"
    return Row(work, measured, baseline, f"{times}×", before / seconds >= times)


def rows() -> Iterator[Row]:
    with versions() as both, tempfile.TemporaryDirectory() as folder:

        def file(name: str, text: str) -> str:
            Path(folder, name).write_text(text)
            return str(Path(folder, name))

        yield compared(both, "Four `optimal` teams, one thread", FOUR, 2)
        yield compared(both, "The same, compiled for AVX2", FOUR, 2, **AVX2)
        yield compared(both, "The lengths of a game of 100,000 turns", LENGTHS, 5)
        yield compared(both, "1,000 games of Bingo Bunch, `optimal`", BINGO, 5)
        yield compared(both, "The same, compiled for AVX2", BINGO, 5, **AVX2)
        log = file("log.csv", races(250, 10_000))
        yield compared(
            both, "`fit`, 250 teams and 10,000 rows", FIT, 5, log, OPENBLAS_NUM_THREADS="1"
        )
        small = file("small.json", profile(1, 1, 1))
        for games, decks in (10_000, 0), (10_000, 15):
            large = file("large.json", text := profile(games, decks, 2000))
            work = f"Import a profile of {len(text) / 1e6:.1f} MB: {games:,} games, {decks} decks"
            yield compared(both, work, IMPORT, 5, small, large)
