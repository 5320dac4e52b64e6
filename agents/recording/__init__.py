"""What `simulate` records: a row for each game and each choice, in memory or in a file."""

from cranium.agents.recording.outputs import Where
from cranium.agents.recording.runs import Recording

__all__ = ["Recording", "Where"]
