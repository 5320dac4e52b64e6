"""What takes some working out, and so follows a screen rather than hold it up."""

from collections.abc import Mapping
from functools import cached_property
from threading import Event
from typing import Any

from cranium.agents import Bot
from cranium.agents.review import BATCH_GAMES, BATCHES, Coach, Hint, Odds, Races
from cranium.dashboard.match import coaching
from cranium.dashboard.rooms import Parts
from cranium.engine import CancelledError, Game, Position, Scenario, State
from cranium.engine.rules import CHOICES

ESTIMATED = f"Estimated from {BATCHES * BATCH_GAMES:,} games a position, with 95% intervals."


class Adviser:
    """One game's. `coached` is the seat, if any, that is taken to choose perfectly."""

    def __init__(self, scenario: Scenario, coached: int | None) -> None:
        self._scenario, self._coached = scenario, coached
        self._chances: dict[Position, list[list[float]]] = {}
        self._graph: list[Parts] = []
        self._believed: tuple[Mapping[int, Bot], dict[int, Any]] = {}, {}

    @cached_property
    def odds(self) -> Any:
        if self._coached is None:
            return Odds(self._scenario)
        return Coach(self._scenario, self._coached)

    def graph(self, game: Game) -> tuple[list[Parts], list[Position]]:
        """The teams' chances at the start and after each turn, as far as they have been worked
        out, and the positions that remain.
        """
        turns, drawn = game.turns, len(self._graph)
        path = [turn.after for turn in turns[max(drawn - 1, 0) :]]
        path = path if drawn else [game.states[0].position, *path]
        while path and path[0] in self._chances:
            self._graph.append({"chances": self._chances[path.pop(0)]})
        return self._graph, path

    def forget(self, turns: int) -> None:
        """The game has been rewound to this many."""
        del self._graph[turns + 1 :]

    def work_out(self, path: list[Position], cancel: Event) -> bool:
        """True if the chances are exact."""
        for position in path:
            if cancel.is_set():
                raise CancelledError
            chances = self.odds.chances(position)
            self._chances[position] = [[round(part, 6) for part in one] for one in chances]
        return bool(self.odds.exact)

    def beliefs(self, bots: Mapping[int, Bot]) -> dict[int, Any]:
        """By the bot's seat, `[team][deck][character]`: an estimate and its interval."""
        if bots != self._believed[0]:
            believed = {seat: bot.beliefs() for seat, bot in bots.items()}
            shown = {seat: it.round(3).tolist() for seat, it in believed.items() if it is not None}
            self._believed = bots, shown
        return self._believed[1]

    def hints(self, state: State) -> Parts:
        hints = self.odds.hints(state)
        why = coaching.advice(self._scenario, state, hints) if len(hints) > 1 else ""
        return {"hints": list(map(_hint, hints)), "why": why}

    def review(self, game: Game, races: Races | None, cancel: Event) -> Parts:
        review = self.odds.review(game, races, cancel)
        return {
            "start": review.start,
            "parts": review.parts,
            "end": review.end,
            "turning": review.turning_points(),
            "choices": [
                {"turn": turn, "chosen": _hint(chosen), "best": _hint(best)}
                | {"why": "" if chosen.near_tie else self._why(game, turn, [best, chosen])}
                for turn, chosen, best in review.choices
            ],
        }

    def _why(self, game: Game, number: int, hints: list[Hint]) -> str:
        turn = game.turns[number - 1]
        states = (state for state in game.states[turn.start : turn.end] if state.phase in CHOICES)
        state = next(state for state in states if state.chooser == self._coached)
        return coaching.advice(self._scenario, state, hints)


def _hint(hint: Hint) -> Parts:
    return hint._asdict() | {"label": hint.option.label}
