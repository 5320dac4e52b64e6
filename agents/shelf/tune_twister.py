"""Bots for Tune Twister, whose lines have the tune's syllables, and rhyme if they can."""

from functools import cache, lru_cache
from random import Random

from cranium.agents.shelf.party.guests import Guest, PartyGame, company
from cranium.agents.shelf.party.sounds import do_rhyme, rhyme, syllables, words_in
from cranium.agents.shelf.party.words import LINES
from cranium.engine.shelf.party.rules import State
from cranium.engine.shelf.tune_twister.rules import TuneTwister

Shape = tuple[str, ...]  # the word lists that lead up to a line's ending

SHAPES = [
    tuple(shape.split())
    for shape in (
        "who did whose",
        "who did whose sort",
        "cry who did whose",
        "cry who did whose sort",
        "ask whose",
        "ask whose sort",
        "found thing place whose",
        "found thing place whose sort",
        "confession whose",
        "confession whose sort",
        "cry confession whose sort",
    )
]


@cache
def _openers(shape: Shape, room: int) -> list[tuple[str, int]]:
    """The phrases that can begin exactly `room` syllables of this shape, and what each leaves."""
    left = ((phrase, room - syllables(phrase)) for phrase in LINES[shape[0]])
    return [(p, n) for p, n in left if (_openers(shape[1:], n) if shape[1:] else n == 0)]


@lru_cache(maxsize=4096)
def _endings(last_word: str, length: int) -> list[tuple[str, int]]:
    """Rhymes, or failing those words with the same vowel, or any; and the syllables each leaves."""
    left = ((word, length - syllables(word)) for word in LINES["ending"] if word != last_word)
    fitting = [(word, n) for word, n in left if any(_openers(shape, n) for shape in SHAPES)]
    vowel = [part.vowel for part in rhyme(last_word)]
    return (
        [each for each in fitting if do_rhyme(each[0], last_word)]
        or [each for each in fitting if [part.vowel for part in rhyme(each[0])] == vowel]
        or fitting
    )


class Lyricist(Guest):
    def draft(self, rules: TuneTwister, state: State, random: Random) -> str:
        last_word = "".join(words_in(rules.rhymes_with(state))[-1:])
        endings = _endings(last_word, rules.syllables(state))
        sung = set(words_in(" ".join(verdict.chosen[0] for verdict in state.verdicts)))
        ending, room = random.choice([each for each in endings if each[0] not in sung] or endings)
        shape, phrases = random.choice([s for s in SHAPES if _openers(s, room)]), []
        for start in range(len(shape)):
            phrase, room = random.choice(_openers(shape[start:], room))
            phrases.append(f"{phrase}," if shape[start] == "cry" else phrase)
        line = " ".join([*phrases, ending]).replace("'", "’")
        return line[0].upper() + line[1:]


class TuneTwisterGame(PartyGame):
    title = "Tune Twister"
    teaches = (
        "Give a song that everybody knows the words it never deserved, and sing along. "
        "Did you win by wit, or by luck?"
    )
    rules = TuneTwister
    bots = company(Lyricist)


GAME = TuneTwisterGame()
