"""Bots, and the questions that take their names: `solve`, `simulate` and the experiments."""

from cranium.agents.bots.basic import best_option
from cranium.agents.exact import exploitability, solve
from cranium.agents.lab import (
    compare,
    learning_curves,
    regret_by_turn,
    rerun,
    sweep,
    tournament,
    train,
    tune,
    wins_by_skill,
)
from cranium.agents.registry import AGENTS, Agent, agent, enlist
from cranium.agents.running.data import data_file
from cranium.agents.selfplay import play, simulate
from cranium.engine.bots.bot import Bot, Briefing, Seen, View
from cranium.engine.bots.policy import PolicyBot
from cranium.engine.estimate import Estimate
from cranium.engine.rules import (
    CENTRAL,
    CLUB,
    FINALE_CHOICE,
    MAIN,
    MOVE,
    NOBODY,
    ORDINARY,
    PLANET,
    RALLY,
    SHOUTED,
    STAY,
    STAY_CHOICE,
    UNANSWERED,
    WILD_CHOICE,
)
from cranium.engine.selfplay.simulation import Simulation
from cranium.engine.solver.solution import Solution

__all__ = [
    "AGENTS",
    "CENTRAL",
    "CLUB",
    "FINALE_CHOICE",
    "MAIN",
    "MOVE",
    "NOBODY",
    "ORDINARY",
    "PLANET",
    "RALLY",
    "SHOUTED",
    "STAY",
    "STAY_CHOICE",
    "UNANSWERED",
    "WILD_CHOICE",
    "Agent",
    "Bot",
    "Briefing",
    "Estimate",
    "PolicyBot",
    "Seen",
    "Simulation",
    "Solution",
    "View",
    "agent",
    "best_option",
    "compare",
    "data_file",
    "enlist",
    "exploitability",
    "learning_curves",
    "play",
    "regret_by_turn",
    "rerun",
    "simulate",
    "solve",
    "sweep",
    "tournament",
    "train",
    "tune",
    "wins_by_skill",
]
