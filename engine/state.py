"""A game at one moment, and how an event carries it to the next."""

from enum import StrEnum
from typing import NamedTuple

from cranium.engine import luck, rules
from cranium.engine.events import Answer, Card, Choice, Event, Shout, Spin
from cranium.engine.parts import Board
from cranium.engine.rules import (
    CENTRAL,
    CHOICES,
    OPTIONS,
    ORDINARY,
    SHOUTED,
    STAY,
    UNANSWERED,
    Character,
    Option,
    Position,
)
from cranium.engine.scenario import Scenario


class Phase(StrEnum):
    """What the game is waiting for."""

    SPIN = "spin"
    WILD = "wild"
    FINALE = "finale"
    CARD = "card"
    ANSWER = "answer"
    SHOUT = "shout"
    STAY = "stay"
    OVER = "over"


class State(NamedTuple):
    """A position, and how far its turn has got."""

    position: Position
    phase: Phase
    clock: int = 0
    character: int = 0
    lights: int = 0
    result: int = 0

    @classmethod
    def at(cls, board: Board, position: Position, clock: int = 0) -> "State":
        """The start of a turn."""
        if board.won in position.places:
            return cls(position, Phase.OVER, clock)
        in_central = board.grounds[position.places[position.team]] == CENTRAL
        return cls(position, Phase.FINALE if in_central else Phase.SPIN, clock)

    @property
    def between_turns(self) -> bool:
        return self.phase in (Phase.SPIN, Phase.FINALE, Phase.OVER)

    @property
    def chooser(self) -> int:
        """The seat whose choice it is: a Club card's winner, else the team taking its turn."""
        return rules.mover(self.position.team, self.result)

    def ground(self, board: Board) -> int:
        return board.grounds[self.position.places[self.position.team]]

    def choices(self, board: Board) -> tuple[Option, ...]:
        if self.phase not in CHOICES:
            return ()
        place = self.position.places[self.chooser]
        legal = rules.legal(CHOICES.index(self.phase), place, board.spaces)
        return tuple(option for option in OPTIONS if legal >> option & 1)

    def allowed(self, scenario: Scenario) -> list[Event]:
        """Every event that the rules allow now, even one that the rates make impossible."""
        ordinary = self.ground(scenario.board) == ORDINARY
        match self.phase:
            case Phase.SPIN:
                lights = range(1, len(scenario.timer.lights) + 1) if ordinary else [0]
                return [Spin(face, count) for face in (*Character, None) for count in lights]
            case Phase.CARD:
                return [Card(club=False), Card(club=True)]
            case Phase.ANSWER:
                return list(map(Answer, range(rules.activities(self.ground(scenario.board)) + 1)))
            case Phase.SHOUT:
                return [Shout(None), *map(Shout, range(len(scenario.teams)))]
        return [Choice(option) for option in self.choices(scenario.board)]

    def after(self, scenario: Scenario, event: Event) -> "State":
        """The state that an allowed event leads to."""
        board = scenario.board
        match event:
            case Spin(None, lights):
                return self._replace(phase=Phase.WILD, lights=lights)
            case Spin(int(character), lights):
                return self._draw(board, character, lights)
            case Choice(option) if self.phase == Phase.STAY:
                return self._end_turn(scenario, self.result, stays=option == STAY)
            case Choice(character):
                return self._draw(board, character, self.lights)
            case Card(club):
                return self._replace(phase=Phase.SHOUT if club else Phase.ANSWER)
            case Answer(right):
                return self._end_turn(scenario, right)
            case Shout(int(winner)):
                if rules.may_stay(SHOUTED + winner, board.grounds[self.position.places[winner]]):
                    return self._replace(phase=Phase.STAY, result=SHOUTED + winner)
                return self._end_turn(scenario, SHOUTED + winner)
        return self._end_turn(scenario, UNANSWERED)

    def _draw(self, board: Board, character: int, lights: int) -> "State":
        phase = Phase.CARD if self.ground(board) == ORDINARY else Phase.ANSWER
        return State(self.position, phase, self.clock, character, lights)

    def _end_turn(self, scenario: Scenario, result: int, stays: bool = False) -> "State":
        ((*places,), team), board = self.position, scenario.board
        ground, mover = self.ground(board), rules.mover(team, result)
        if not stays:
            place, needs = places[mover], scenario.rules.finale_needs
            places[mover] = rules.place_after(
                place, scenario.stops[place], ground, self.character, self.lights, result, needs
            )
        again = scenario.rules.goes_again(ground, result)
        position = Position(tuple(places), team if again else rules.next_seat(team, len(places)))
        return State.at(board, position, luck.tick(self.clock, again))
