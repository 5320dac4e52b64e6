"""The party round, with one line of a song to write."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cranium.engine.shelf.party.rules import Party, State


class Song(NamedTuple):
    title: str
    source: str
    lines: list[str]  # with · between syllables
    tune: str


SONGS = [
    Song(song["title"], song["source"], song["words"].splitlines(), song["tune"])
    for song in tomllib.loads(Path(__file__).with_name("songs.toml").read_text("utf-8"))["songs"]
]


def marked_syllables(text: str) -> int:
    return len(re.split("[ ·-]", text))


@dataclass(frozen=True)
class TuneTwister(Party):
    """A line need not fit or rhyme: that is for the judge to mind."""

    blanks, least_rounds, longest = 1, 4, 80

    @property
    def titles(self) -> Sequence[str]:
        return [song.title for song in SONGS]

    def syllables(self, state: State) -> int:
        """In the line that is being written. After its last line, a song begins another verse."""
        lines = SONGS[state.card].lines
        return marked_syllables(lines[state.round % len(lines)])

    def rhymes_with(self, state: State) -> str:
        """The line that this one should rhyme with, if it ends a couplet."""
        return state.verdicts[-1].chosen[0] if state.round % 2 else ""
