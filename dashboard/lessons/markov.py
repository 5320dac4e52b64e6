"""A game of two greedy teams as a Markov chain, read from the solver's table of branches."""

from collections.abc import Iterator

import numpy as np

from cranium.agents.basic import Greedy
from cranium.engine import Position, Scenario, branches, plan
from cranium.engine.chance import Floats


class Chain:
    """Probability is an array by the two teams' places and the team to play. A win stays put."""

    def __init__(self, scenario: Scenario) -> None:
        from scipy.sparse import csr_array

        table, won = branches.tabulate(scenario), scenario.board.won
        self._shape = shape = (won + 1, won + 1, 2)
        index = np.arange(np.prod(shape)).reshape(shape)
        over = np.union1d(index[won], index[:, won])
        steps = [(over, over, np.ones(len(over)))]
        situations = np.array([branches.situation_of(table, place) for place in range(won)])
        places = np.indices((won, won)).reshape(2, -1)
        for team in range(2):
            picks = np.asarray(plan.pick(Greedy().as_plan(scenario, team).words, 0))  # type: ignore[arg-type]
            situation, pick = situations[places[team]], picks[places[team]]
            for branch in range(table.count.max()):
                chance = table.chance[team, situation, branch, pick]
                mover = table.mover[team, situation, branch]
                after = [
                    own + (mover == seat) * table.gain[situation, branch, own]
                    for seat, own in enumerate(places)
                ]
                taken = chance > 0
                ends = (*after, table.follower[team, situation, branch])
                sources = index[places[0], places[1], team][taken]
                steps.append((index[tuple(end[taken] for end in ends)], sources, chance[taken]))
        targets, sources, chances = map(np.concatenate, zip(*steps, strict=True))
        self._step = csr_array((chances, (targets, sources)), shape=(index.size,) * 2)

    def flow(self, start: Position) -> Iterator[Floats]:
        """Where the probability is after 0 turns, 1 turn, and so on for ever."""
        mass = np.zeros(self._shape)
        mass[(*start.places, start.team)] = 1
        while True:
            yield mass
            mass = (self._step @ mass.ravel()).reshape(self._shape)
