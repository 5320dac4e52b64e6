"""Each team's chance of winning, after every turn of a game."""

from collections.abc import Sequence
from functools import cache
from threading import Event
from typing import Any

from cranium.agents import Estimate, Solution, simulate
from cranium.dashboard.turns import odds_graph, positions
from cranium.dashboard.watch.script import choices, shown_turns
from cranium.engine import CancelledError, Game, Position

ESTIMATE_GAMES = 2000


# What `odds_graph` gives, with a `note`, and the `values` of each choice's options by its event.
Odds = dict[str, Any]


def exact_odds(game: Game, solution: Solution) -> Odds:
    return Odds(
        chances=[
            list(solution.chances(position)) for position in positions(game, shown_turns(game))
        ],
        values={
            str(index): list(solution.options(state).values())
            for index, state in choices(game).items()
        },
    )


def estimated_odds(game: Game, agents: Sequence[str], cancel: Event) -> Odds:
    """Play on from each position many times."""
    scenario, won = game.scenario, game.scenario.board.won

    @cache
    def play_on(start: Position) -> Sequence[Estimate]:
        if cancel.is_set():
            raise CancelledError
        if won in start.places:
            return [Estimate(*[float(place == won)] * 3) for place in start.places]
        run = simulate(scenario, agents, ESTIMATE_GAMES, start=start, threads=1, cancel=cancel)
        return run.win_rates

    return odds_graph(list(map(play_on, positions(game, shown_turns(game)))), exact=False)
