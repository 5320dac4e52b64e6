"""The shelf's random self-play beside OpenSpiel and Pgx, on one core, and its solvers."""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.report import Row, best_of
from cranium.agents.shelf import find, simulate, solve
from cranium.engine.estimate import proportion
from cranium.engine.shelf import Match

# Our game and its settings, and the name that both libraries give it.
RIVALS = (
    ("Tic Tac Toe", "tic-tac-toe", {}, "tic_tac_toe"),
    ("Connect-O-Round, not wrapped", "connect-o-round", {"wrap": False}, "connect_four"),
)


@contextmanager
def one_core() -> Iterator[None]:
    """JAX has no setting for its threads, so hold them all to one core where the system can."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def ours(game: str, settings: dict[str, bool], games: int = 2_000_000) -> float:
    def run():
        return simulate(game, "random", games, threads=1, **settings)

    result = run()
    return result.games * result.length.value / best_of(3, run)


def open_spiel(name: str) -> float:
    """The better of a loop in Python, and its own loop in C++ over its own random bots.

    Each card that is dealt counts as a step, which favours OpenSpiel.
    """
    import pyspiel

    game, games = pyspiel.load_game(name), 5_000
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def in_python(state):
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))

    def rate(play) -> float:
        steps = []

        def run():
            states = [game.new_initial_state() for _ in range(games)]
            for state in states:
                play(state)
            steps.append(sum(state.move_number() for state in states))

        seconds = best_of(2, run)
        return max(steps) / seconds

    return max(rate(in_python), rate(lambda state: pyspiel.evaluate_bots(state, bots, 0)))


def pgx(name: str) -> float:
    """A compiled scan over a batch whose games restart as they end, at its best batch size."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, turns = pgx.make(name), 200
    step = jax.vmap(auto_reset(env.step, env.init))

    def rate(batch: int) -> float:
        def turn(state, key):
            # One draw a game picks among the legal moves: far quicker than `random.categorical`.
            legal = state.legal_action_mask.cumsum(axis=1)
            drawn = jax.random.uniform(key, (batch, 1)) * legal[:, -1:]
            return step(state, (legal <= drawn).sum(axis=1), jax.random.split(key, batch)), None

        keys = jax.random.split(jax.random.key(0), turns)
        start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(1), batch))
        run = jax.jit(lambda state: jax.lax.scan(turn, state, keys)[0])
        return batch * turns / best_of(3, lambda: jax.block_until_ready(run(start)))

    return max(map(rate, (512, 4096)))


def slowest_move(name: str) -> float:
    game = find(name)
    rules, bots = game.set_up("master", {})
    match, seconds = Match(rules), []
    while match.movers:
        seconds.append(best_of(1, lambda: match.due(bots)))
        match.play(*match.due(bots))
    return max(seconds)


def crystal_clans() -> Iterator[Row]:
    with one_core():
        rate, hearts = ours("crystal-clans", {}, 50_000), open_spiel("hearts")
    yield Row(
        "Crystal Clans: random playouts, one thread",
        f"{rate / 1e6:.1f} million actions/s ({rate / hearts:.1f}x)",
        f"OpenSpiel's hearts {hearts / 1e6:.1f} million",
        "2 million, or 2x",
        rate >= min(2e6, 2 * hearts),
    )
    seconds = slowest_move("crystal-clans")
    yield Row(
        "Crystal Clans: the master's slowest move", f"{seconds:.3f} s", "", "1 s", seconds <= 1
    )
    first = simulate("crystal-clans", "master,greedy", 100).wins[0]
    second = simulate("crystal-clans", "greedy,master", 100, seed=1).wins[1]
    won = proportion((first + second) / 200, 200)
    yield Row("Crystal Clans: master beats greedy", won.percent(), "", "70%", won.low >= 0.7)


def rows() -> Iterator[Row]:
    for title, game, settings, name in RIVALS:
        with one_core():
            rate, others = ours(game, settings), {"Pgx": pgx(name), "OpenSpiel": open_spiel(name)}
        ratio = rate / max(others.values())
        yield Row(
            f"{title}: random self-play, one thread",
            f"{rate / 1e6:.0f} million steps/s ({ratio:.1f}x)",
            ", ".join(f"{who} {steps / 1e6:.1f} million" for who, steps in others.items()),
            "4x the faster",
            ratio >= 4,
        )
    seconds = best_of(2, lambda: solve("connect-o-round", columns=6, rows=5))
    yield Row("Solve the wrapped 6x5 tower", f"{seconds:.2f} s", "", "1 s", seconds <= 1)
    seconds = slowest_move("connect-o-round")
    yield Row(
        "The master's slowest move of a 7x6 game", f"{seconds:.2f} s", "", "1 s", seconds <= 1
    )
    yield from crystal_clans()
    for game, agents, games in (
        ("bingo-bunch", "greedy", 200_000),
        ("bingo-bunch", "optimal", 200),
        ("super-jacks", "steady", 200_000),
        ("matching-madness", "keeper", 20_000),
        ("cranium-dice", "solver", 20_000),
    ):
        rate = games / min(simulate(game, agents, games, threads=1).seconds for _ in range(3))
        yield Row(f"{find(game).title}: {agents} bots, one thread", f"{rate:,.0f} games/s")
