"""The party round, with a sentence of two blanks and a letter for each."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cranium.engine.errors import IllegalStepError
from cranium.engine.shelf.party.rules import Party, State

_BLANK = re.compile(r"\{(\w+)\}")


class Sentence(NamedTuple):
    around: list[str]  # the words before, between and after its blanks
    kinds: list[str]  # each blank's part of speech


def _sentences(text: str) -> list[Sentence]:
    return [Sentence(parts[::2], parts[1::2]) for parts in map(_BLANK.split, text.splitlines())]


_DATA = tomllib.loads(Path(__file__).with_name("stories.toml").read_text(encoding="utf-8"))
STORIES = {title: _sentences(text) for title, text in _DATA["stories"].items()}
POSTSCRIPTS = _sentences(_DATA["postscripts"])


@dataclass(frozen=True)
class WackyWords(Party):
    blanks, least_rounds, longest = 2, 6, 40
    spinner = (*"BCDFGH", "", *"LMPSTW", "")

    @property
    def titles(self) -> Sequence[str]:
        return list(STORIES)

    def sentence(self, card: int, number: int) -> Sentence:
        """A story that ends before everybody has judged equally often gains postscripts."""
        story = STORIES[self.titles[card]]
        if number < len(story):
            return story[number]
        (first, *rest), kinds = POSTSCRIPTS[(3 * card + number) % len(POSTSCRIPTS)]
        return Sentence([f"{'P.' * (number - len(story) + 1)}S. {first}", *rest], kinds)

    def checked(self, state: State, words: str) -> str:
        words = super().checked(state, words)
        plain = unicodedata.normalize("NFKD", words)  # which parts an accent from its letter
        if state.letter and not re.match(rf"(?i)\W*((an?|the) \W*)?{state.letter}", plain):
            raise IllegalStepError(f"your answer must begin with {state.letter}")
        return words
