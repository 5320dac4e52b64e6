"""A match as the browser may know it: never its seed, nor anything that has yet to happen."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from cranium.dashboard.match.match import Match
from cranium.dashboard.match.opponents import opponent
from cranium.dashboard.turns import kind, told
from cranium.engine import Board, Game, Phase, Spin
from cranium.engine.narration import describe_place
from cranium.engine.picture import board_svg


def scene(match: Match) -> dict[str, Any]:
    game, clock = match.game, match.clock
    scenario, start = game.scenario, game.states[0].position
    return {
        "step": match.step,
        "stage": match.stage,
        "options": asdict(match.options),
        "names": scenario.names,
        "bots": [bot and opponent(bot).level for bot in match.bots],
        "rates": [bot and scenario.rates[seat].tolist() for seat, bot in enumerate(match.bots)],
        "lights": len(scenario.timer.lights),
        "start": start._asdict(),
        "where": [describe_place(scenario.board, place) for place in game.position.places],
        "turns": [told(scenario, turn) for turn in game.turns],
        "notes": match.notes,
        "winner": game.winner,
        "turn": None if game.over else _under_way(game),
        "clock": clock
        and {"limit": clock.limit, "elapsed": clock.elapsed(match.now), "running": clock.running},
    }


@lru_cache(maxsize=16)
def picture(board: Board, names: tuple[str, ...]) -> str:
    return board_svg(board, names, [0] * len(names))


def _under_way(game: Game) -> dict[str, Any]:
    state = game.state
    first = game.events[game.last_turn.end if game.turns_played else 0 :][:1]
    club = state.phase in (Phase.SHOUT, Phase.STAY)
    drawn = club or state.phase in (Phase.CARD, Phase.ANSWER)
    return {
        "number": game.turns_played + 1,
        "team": state.position.team,
        "kind": kind(state.ground(game.scenario.board), club),
        "spin": next((asdict(event) for event in first if isinstance(event, Spin)), None),
        "character": state.character if drawn else None,
        "phase": state.phase,
        "chooser": state.chooser,
        "choices": [{"option": option, "label": option.label} for option in game.choices],
    }
