"""Humdinger: a tempo in beats a minute, a colon, and the notes.

    120: G, | C1.5 ^C.5 D z | c4

As in ABC notation, C is middle C and c the octave above, `,` and `'` go an octave down and up,
`^` is sharp, `_` is flat and z is a rest. A note lasts one beat unless a number follows.
There is no key signature, and a sharp or flat holds for its own note only.
Where a tune has words, `/` ends a line, and a note after `~` carries on the syllable before it.
"""

import re
from random import Random
from typing import Any, NamedTuple

from cranium.dashboard.cards.shows.notation import numbers
from cranium.engine.errors import CraniumError, shown

_NOTE = re.compile(r"(?:z|~?([_^]?)([A-Ga-g])([,']*))(\d{1,2}(?:\.\d+)?|\.\d+)?")
_SCALE = {"C": 60, "D": 62, "E": 64, "F": 65, "G": 67, "A": 69, "B": 71}
_VOICE = 65  # the middle of the hummer's range, high enough for a phone's loudspeaker


class Note(NamedTuple):
    pitch: int  # MIDI
    start: float  # seconds
    length: float
    slurred: bool


def hum(art: str, random: Random, _level: str) -> dict[str, Any]:
    """Each note is its pitch, its start and its length."""
    shift = random.randint(-1, 1)
    return {"notes": [[n.pitch + shift, n.start, n.length] for line in lines(art) for n in line]}


def lines(art: str) -> list[list[Note]]:
    """The notes of each line, moved into the singer's range."""
    tempo, _, score = art.partition(":")
    [beats_a_minute] = numbers(tempo.strip(), 1)
    if beats_a_minute <= 0:
        raise CraniumError("the tempo must be above zero")
    bars = [[_note(word) for word in bar.split()] for bar in score.replace("/", " ").split("|")]
    _check_bars([sum(beats for _, beats in bar) for bar in bars])
    tune, clock = list[list[Note]](), 0.0
    for line in score.replace("|", " ").split("/"):
        tune.append([])
        for word in line.split():
            pitch, beats = _note(word)
            length = beats * 60 / beats_a_minute
            if pitch is not None:
                tune[-1].append(Note(pitch, round(clock, 3), round(length, 3), word[0] == "~"))
            clock += length
    if not (pitches := [note.pitch for line in tune for note in line]):
        raise CraniumError("a tune needs notes after its tempo and a colon")
    shift = _VOICE - (min(pitches) + max(pitches)) // 2
    return [[note._replace(pitch=note.pitch + shift) for note in line] for line in tune]


def _note(word: str) -> tuple[int | None, float]:
    found = _NOTE.fullmatch(word)
    if not found or not (beats := float(found[4] or 1)):
        raise CraniumError(f"{shown(word)} is not a note")
    accidental, letter, octaves, _ = found.groups()
    if not letter:
        return None, beats
    octave = letter.islower() + octaves.count("'") - octaves.count(",")
    return _SCALE[letter.upper()] + 12 * octave + {"^": 1, "_": -1, "": 0}[accidental], beats


def _check_bars(lengths: list[float]) -> None:
    """Bars of one length catch most slips of rhythm. The first and the last may be partial."""
    for number, beats in enumerate(lengths[1:-1], start=2):
        if abs(beats - lengths[1]) > 0.02:
            raise CraniumError(f"bar {number} has {beats:g} beats, but bar 2 has {lengths[1]:g}")
