"""The game itself: scenarios, the rules, single games, self-play and the exact solver."""

from cranium.engine.errors import (
    BotError,
    CancelledError,
    CraniumError,
    IllegalStepError,
    RecordError,
    ScenarioError,
    UnsolvableError,
)
from cranium.engine.events import Answer, Card, Choice, Event, Shout, Spin, Turn
from cranium.engine.game import Game
from cranium.engine.parts import Board, Cards, HouseRules, Population, Rates, Team, Timer
from cranium.engine.rules import Character, OnPlanet, Option, Position
from cranium.engine.scenario import Scenario, presets
from cranium.engine.state import Phase, State

__all__ = [
    "Answer",
    "Board",
    "BotError",
    "CancelledError",
    "Card",
    "Cards",
    "Character",
    "Choice",
    "CraniumError",
    "Event",
    "Game",
    "HouseRules",
    "IllegalStepError",
    "OnPlanet",
    "Option",
    "Phase",
    "Population",
    "Position",
    "Rates",
    "RecordError",
    "Scenario",
    "ScenarioError",
    "Shout",
    "Spin",
    "State",
    "Team",
    "Timer",
    "Turn",
    "UnsolvableError",
    "presets",
]
