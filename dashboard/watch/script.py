"""A whole game as plain data, for the browser to play back."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from cranium.dashboard.turns import told
from cranium.dashboard.watch.thinking import Thoughts
from cranium.engine import Choice, Game, Phase, State, Turn
from cranium.engine.drawing.picture import board_svg

MAX_TURNS = 1000  # a stalled game runs to 100,000 turns, far more than anyone could watch

_QUESTIONS = {Phase.WILD: "wild character", Phase.STAY: "move or stay", Phase.FINALE: "Finale deck"}


def shown_turns(game: Game) -> Sequence[Turn]:
    """Every turn, or the two ends of a game that is too long."""
    turns, half = game.turns, MAX_TURNS // 2
    return turns if len(turns) <= MAX_TURNS else turns[:half] + turns[-half:]


def choices(game: Game) -> dict[int, State]:
    """The state at each real choice of the shown turns, by the index of its event."""
    states, board = game.states, game.scenario.board
    indices = (index for turn in shown_turns(game) for index in range(turn.start, turn.end))
    return {index: states[index] for index in indices if len(states[index].choices(board)) > 1}


def script(game: Game, agents: Sequence[str], thoughts: Thoughts | None = None) -> dict[str, Any]:
    thoughts = thoughts or Thoughts()
    scenario, turns, events = game.scenario, shown_turns(game), game.events
    start = game.states[0].position
    asked = {
        index: _choice(game, index, state, events[index])
        | {"reason": thoughts.reasons.get(index, "")}
        for index, state in choices(game).items()
    }
    skipped = game.turns_played - len(turns)
    return {
        "key": crc32(repr((scenario, agents, game.seed, game.number, len(events))).encode()),
        "svg": board_svg(scenario.board, scenario.names, start.places),
        "names": list(scenario.names),
        "agents": list(agents),
        "lights": len(scenario.timer.lights),
        "start": {"places": list(start.places), "team": start.team},
        "turns": [
            told(scenario, turn)
            | {"choices": [asked[i] for i in range(turn.start, turn.end) if i in asked]}
            for turn in turns
        ],
        "rates": scenario.rates.tolist(),
        "minds": [{"seat": seat, "beliefs": frames} for seat, frames in thoughts.beliefs.items()],
        "winner": game.winner,
        "note": f"The middle {skipped:,} turns are left out." if skipped else "",
    }


def _choice(game: Game, index: int, state: State, event: object) -> dict[str, Any]:
    return {
        "index": index,
        "team": state.chooser,
        "question": _QUESTIONS[state.phase],
        "afterCard": state.phase == Phase.STAY,
        "options": [
            {"option": int(option), "label": option.label, "chosen": event == Choice(option)}
            for option in state.choices(game.scenario.board)
        ],
    }
