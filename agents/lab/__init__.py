"""Experiments on agents. Each can report progress, be cancelled, be saved, and resume."""

from cranium.agents.lab.breakdowns import RegretByTurn, WinsBySkill, regret_by_turn, wins_by_skill
from cranium.agents.lab.comparison import Comparison, compare
from cranium.agents.lab.curves import Curves, learning_curves
from cranium.agents.lab.experiment import Match, Result
from cranium.agents.lab.reruns import rerun
from cranium.agents.lab.sweeps import Sweep, sweep
from cranium.agents.lab.tournaments import Tournament, tournament
from cranium.agents.lab.training import Training, train
from cranium.agents.lab.tuning import Tuning, tune

__all__ = [
    "Comparison",
    "Curves",
    "Match",
    "RegretByTurn",
    "Result",
    "Sweep",
    "Tournament",
    "Training",
    "Tuning",
    "WinsBySkill",
    "compare",
    "learning_curves",
    "regret_by_turn",
    "rerun",
    "sweep",
    "tournament",
    "train",
    "tune",
    "wins_by_skill",
]
