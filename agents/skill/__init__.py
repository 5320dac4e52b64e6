"""The skill model: from logs of attempts and saved games to rates with intervals."""

from cranium.agents.skill.fitting import Fit, fit
from cranium.agents.skill.log import Log
from cranium.agents.skill.spreadsheet import to_csv

__all__ = ["Fit", "Log", "fit", "to_csv"]
