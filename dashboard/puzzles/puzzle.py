"""One puzzle: a choice in a game of two teams, with the exact worth of each option."""

from functools import lru_cache
from typing import Any, Self

from msgspec import Struct, structs

from cranium.agents.review import Hint
from cranium.dashboard.match.coaching import advice
from cranium.dashboard.rooms import Action, Parts
from cranium.dashboard.words import counted
from cranium.engine import Character, Choice, CraniumError, Phase, Position, Scenario, State
from cranium.engine.drawing.narration import describe_place
from cranium.engine.drawing.picture import board_svg
from cranium.engine.estimate import Estimate
from cranium.engine.rules import MOVE, OPTIONS, SHOUTED, STAY

YOU, THEM = 0, 1

_picture = lru_cache(maxsize=64)(board_svg)


class Choose(Action):
    option: int


class Puzzle(Struct, frozen=True):
    """It holds its answer, so only its `face` leaves the server."""

    rival: str
    game: dict[str, Any]  # the scenario
    places: tuple[int, int]
    phase: Phase
    lights: int
    character: int  # of the Club card, where there is one
    chances: dict[int, float]  # of winning after each option, if both teams then play perfectly
    difficulty: int
    chosen: int | None = None

    @property
    def state(self) -> State:
        """A team on a Planet draws no Club card, so one that it has won was its rival's."""
        team, result = (THEM, SHOUTED + YOU) if self.phase == Phase.STAY else (YOU, 0)
        position = Position(self.places, team)
        return State(position, self.phase, 0, self.character, self.lights, result)

    @property
    def best(self) -> int:
        return max(self.chances, key=self.chances.__getitem__)

    @property
    def done(self) -> bool:
        return self.chosen is not None

    @property
    def solved(self) -> bool:
        return self.chosen == self.best

    def answered(self, option: int) -> Self:
        if self.done or option not in self.chances:
            raise CraniumError("that is not one of the options now")
        return structs.replace(self, chosen=option)

    def face(self) -> Parts:
        """The position, and once it has been answered the `verdict`."""
        scenario = Scenario.from_dict(self.game)
        position = {
            "rival": self.rival,
            "names": scenario.names,
            "svg": _picture(scenario.board, scenario.names, self.places),
            "places": self.places,
            "where": [describe_place(scenario.board, place) for place in self.places],
            "spaces": scenario.board.spaces,
            "planets": scenario.board.planets,
            "rates": scenario.rates,
            "shares": list(scenario.cards.club_share),
            "wild": scenario.timer.wild,
            "lights": self.lights,
            "options": [self._option(scenario, option) for option in sorted(self.chances)],
        }
        verdict = None if self.chosen is None else self._verdict(scenario, self.chosen)
        return {"puzzle": position | self._question(scenario), "verdict": verdict}

    def _question(self, scenario: Scenario) -> Parts:
        if self.phase == Phase.STAY:
            card = f"a {Character(self.character).label} Club card"
            story = f"The {scenario.names[THEM]} drew {card}, and you shouted first. They go next."
            return {"title": "Move or stay?", "story": story}
        if self.phase == Phase.FINALE:
            story = "Two right of three collects it, and all three earns another turn."
            return {"title": "Which Finale card?", "story": story}
        if not self.lights:
            story = "You spun a wild on a Planet. Each of three activities is worth a space."
            return {"title": "Which Rally?", "story": story}
        story = f"You spun a wild, and the card is worth {counted(self.lights, 'space')}."
        return {"title": "Which character?", "story": story}

    def _option(self, scenario: Scenario, option: int) -> Parts:
        shown = {"option": option, "label": OPTIONS[option].label}
        if option not in (MOVE, STAY):
            return shown | {"character": option}
        places = self.state.after(scenario, Choice(OPTIONS[option])).position.places
        move = f"to {describe_place(scenario.board, places[YOU])}"
        return shown | {"places": places, "detail": "on your Planet" if option == STAY else move}

    def _verdict(self, scenario: Scenario, chosen: int) -> Parts:
        best, second, *_ = sorted(self.chances, key=lambda option: -self.chances[option])

        def hint(option: int) -> Hint:
            chance = self.chances[option]
            cost = self.chances[best] - chance
            return Hint(OPTIONS[option], Estimate(chance, chance, chance), cost, not cost)

        hints = [hint(best), hint(second if self.solved else chosen)]
        return {
            "chosen": chosen,
            "best": best,
            "chances": self.chances,
            "cost": hint(chosen).cost,
            "why": advice(scenario, self.state, hints),
            "difficulty": self.difficulty,
        }
