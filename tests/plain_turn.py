"""Where one turn can lead, found without the solver."""

from collections import defaultdict

from cranium.dashboard.lessons.draws import favourite
from cranium.engine import Choice, OnPlanet, Phase, State
from cranium.engine.dice import outcomes


def next_positions(scenario, position):
    """One turn of greedy play, by the step-by-step rules."""
    ends, board = defaultdict(float), scenario.board

    def follow(state, chance):
        events = outcomes(scenario, state)
        if state.phase == Phase.STAY:
            events = {Choice(OnPlanet.MOVE): 1}
        elif not events:
            deck = favourite(scenario, position.places[position.team], position.team)
            events = {Choice(deck): 1}
        for event, p in events.items():
            after = state.after(scenario, event)
            if after.between_turns:
                ends[after.position] += chance * p
            else:
                follow(after, chance * p)

    follow(State.at(board, position), 1)
    return ends
