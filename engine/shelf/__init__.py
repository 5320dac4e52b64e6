"""The companion games: a folder for each, with its rules and its exact answers."""

from cranium.engine.shelf.match import Bot, Match
from cranium.engine.shelf.rules import CHANCE, Rules, Step

__all__ = ["CHANCE", "Bot", "Match", "Rules", "Step"]
