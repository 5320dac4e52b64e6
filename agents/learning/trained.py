"""What `train` makes: `bayes` with weights of its own, which it can save and put into words."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Self

from cranium.agents.bots.bayes import Bayes
from cranium.agents.bots.weighing import REASONS
from cranium.engine import checks
from cranium.engine.errors import BotError, shown
from cranium.engine.io import files

VERSION = 1

_FAINT = 0.005  # a smaller weight reads as 0.00
# For each reason: what a weight above 0 says, and one below 0.
_WORDS = {
    "progress": (
        "It wants the card or the move that should save it the most turns.",
        "It avoids cards and moves that would save it turns, so it needs more training.",
    ),
    "extra_turn": (
        "It counts the extra turn of a Club card as {} turns gained.",
        "It counts the extra turn of a Club card as {} turns lost.",
    ),
    "shouting": (
        "A turn that it should save by winning a Club card counts as {}.",
        "A turn that it should save by winning a Club card counts as {} lost.",
    ),
    "spite": (
        "A turn that a rival should save by winning that card counts as {} lost.",
        "A turn that a rival should save by winning that card counts as {} gained.",
    ),
    "caution": (
        "It avoids Club cards when ahead, and seeks them when behind ({}).",
        "It seeks Club cards when ahead, and avoids them when behind ({}).",
    ),
    "curiosity": (
        "It leans towards decks that it is unsure of, while many wilds are to come ({}).",
        "It leans towards decks that it already knows ({}).",
    ),
    "patience": (
        "It gives up to {} turns to stay on a Planet.",
        "It stays on a Planet only if that should save over {} turns.",
    ),
    "strong_first": (
        "In the Finale it takes its strongest deck first, and its weakest last.",
        "In the Finale it takes its weakest deck first.",
    ),
}


class Trained(Bayes):
    """Believes as bayes does, and weighs its options as self-play taught it."""

    @classmethod
    def of(cls, weights: Mapping[str, float], version: int = VERSION) -> Self:
        if version != VERSION:
            raise BotError(
                f"this release reads learners of version {VERSION}, not {shown(version)}"
            )
        return cls(**checks.table("weights", weights, REASONS, required=REASONS, error=BotError))

    @property
    def settings(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in REASONS}

    def sentences(self) -> list[str]:
        """How it chooses, in a player's words."""
        return [
            _WORDS[name][weight < 0].format(f"{abs(weight):.2f}")
            for name, weight in self.settings.items()
            if abs(weight) >= _FAINT
        ] or ["It has no reason to prefer any option, so it chooses at random."]

    def to_python(self) -> str:
        """A file in which `Learner` is this bot."""
        return "\n".join(
            [
                '"""A learner trained by self-play: the weight that it gives each reason."""\n',
                "from cranium.agents.learning import Trained\n",
                "WEIGHTS = {",
                *(f'    "{name}": {weight!r},' for name, weight in self.settings.items()),
                "}",
                f"Learner = Trained.of(WEIGHTS, version={VERSION})\n",
            ]
        )

    def save(self, path: str | PathLike[str]) -> None:
        files.write(Path(path), self.to_python())

    def __str__(self) -> str:
        return "\n".join(self.sentences())
