"""What `train` makes and plays with, and a bound on what any learner could do."""

from cranium.agents.learning.trained import Trained

__all__ = ["Trained"]
