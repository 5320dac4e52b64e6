"""Tune Twister on the page."""

from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

from cranium.agents.shelf.party.sounds import do_rhyme, syllables, words_in
from cranium.dashboard.cards.shows import tune
from cranium.dashboard.shelf.figures import Figure
from cranium.dashboard.shelf.games.party.look import ASSUMED, Line, PartyLook, Span, luck_alone
from cranium.dashboard.shelf.look import Moment
from cranium.engine.shelf.party.rules import OVER, Answer
from cranium.engine.shelf.tune_twister.rules import SONGS, marked_syllables

_tune = cache(tune.lines)


def sung(card: int, number: int, words: str = "") -> Line:
    """A line with these words, or its old ones. However many syllables, they share its notes."""
    song = SONGS[card]
    lines, place = _tune(song.tune), number % len(song.lines)
    notes, first = lines[place], lines[place][0].start
    end = notes[-1].start + notes[-1].length
    beats = [note.start - first for note in notes if not note.slurred]
    texts = (words or song.lines[place]).split()
    counts = [syllables(text) if words else marked_syllables(text) for text in texts]
    places = np.array([0, *accumulate(counts)][:-1]) * len(beats) / max(sum(counts), 1)
    times = np.interp(places, range(len(beats) + 1), [*beats, end - first]).round(3).tolist()
    return {
        "spans": [
            Span(f"{text} ", "new", at) if words else Span(f"{text} ".replace("·", ""), "", at)
            for text, at in zip(texts, times, strict=True)
        ],
        "notes": [(note.pitch, round(note.start - first, 3), note.length) for note in notes],
        "seconds": round((lines[place + 1][0].start if lines[place + 1 :] else end) - first, 3),
    }


class TwisterLook(PartyLook):
    rules = (
        "Pick a song, and hear its first line. One player is the judge.",
        "Everybody else secretly writes new words for that line, with as many syllables. Every "
        "second line is better for a rhyme.",
        "The tune plays for each line, and the words light up. Sing along!",
        "The judge’s favourite joins the song: 2 points to its author, and 1 to the judge. Then "
        "the next seat judges.",
        "At the end you all sing the new song, and most points wins.",
    )
    assumed = (
        "Only part of the published rules was found, so the round is that of Wacky Words.",
        *ASSUMED,
        "There are at least four rounds, and everybody judges equally often, which may take a "
        "second verse. A line that nobody rewrote keeps its old words.",
        "Syllables and rhymes are advice, from a dictionary of American English. A line that does "
        "not fit is sung all the same.",
        "The songs are in the public domain. The bots’ words and tastes are ours.",
    )
    keys = "Tap a song to begin. Or use Tab and Enter; a judge can press 1 to 5, and Escape skips."
    study_title = "Was it wit, or luck?"

    def line(self, now: Moment, number: int, answer: Answer) -> Line:
        return sung(now.state.card, number, *answer)

    def credit(self, now: Moment) -> str:
        return f"The old song: {SONGS[now.state.card].source}."

    def whole(self, now: Moment) -> list[Line]:
        state = now.state
        left = -state.round % len(SONGS[state.card].lines) if state.phase == OVER else 0
        return super().whole(now) + [sung(state.card, state.round + n) for n in range(left)]

    def task(self, now: Moment) -> dict[str, Any]:
        asked = f"Write a new line of {now.rules.syllables(now.state)} syllables"
        for word in words_in(now.rules.rhymes_with(now.state))[-1:]:
            asked += f", to rhyme with “{word}”"
        return {"asked": asked, "old": sung(now.state.card, now.state.round)}

    def rehearse(self, now: Moment, words: str) -> dict[str, Any]:
        count, wanted = syllables(words), now.rules.syllables(now.state)
        rhymes = do_rhyme(words, now.rules.rhymes_with(now.state))
        return {
            "line": sung(now.state.card, now.state.round, words.strip()),
            "fits": count == wanted,
            "remark": f"{count} of {wanted} syllables{', and it rhymes!' * rhymes}",
        }

    def study(self, now: Moment) -> Figure:
        return Figure(luck_alone(now.rules))


LOOK = TwisterLook()
