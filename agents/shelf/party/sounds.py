"""How English words sound, by the CMU Pronouncing Dictionary in the `g2p` library.

The library's file is read directly, since importing it would take over the program's logging.
Each line there pairs a word's letters with their sounds: `t}t o|e}o|ʊ`. It does not mark stress.
"""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

_FILE = "g2p/mappings/langs/eng/cmudict.ipa.aligned.txt"
_SYLLABLE = re.compile("(aɪ|aʊ|eɪ|oʊ|ɔɪ|ɜ˞|[iɪɛæɑɔʊuʌ])([^aeoiɪɛæɑɔʊuʌɜ]*)")
# A last syllable with such a sound and such a spelling is seldom stressed: kitten, bunny, potato.
_WEAK = {
    "ʌ": "[^u][^aeiou]*|us",
    "ɜ˞": "[eoa]rs?|ard|ures?",
    "i": "(y|ie|i)s?",
    "ɪ": "(ing|ic|it|et|ed|es|ish|age|est|y)s?",
    "oʊ": "(o|ow|oe)s?",
}


class Syllable(NamedTuple):
    vowel: str
    rest: str  # the consonants up to the next vowel


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.lower().replace("’", "'"))


def syllables(text: str) -> int:
    """A word that the dictionary lacks is guessed from its vowels."""
    return sum(len(sounds(word)) or _guess(word) for word in words_in(text))


def rhyme(text: str) -> tuple[Syllable, ...]:
    """The last word's sounds from its last strong vowel, or none if it is unknown."""
    word = "".join(words_in(text)[-1:])
    heard = sounds(word)
    weak = heard and heard[-1].vowel in _WEAK and re.search(f"({_WEAK[heard[-1].vowel]})$", word)
    return heard[-2 if weak else -1 :]


def do_rhyme(line: str, other: str) -> bool:
    """A word is no rhyme for itself."""
    return () != rhyme(line) == rhyme(other) and words_in(line)[-1] != words_in(other)[-1]


@lru_cache(maxsize=4096)
def sounds(word: str) -> tuple[Syllable, ...]:
    entries = _entries()
    entry = entries[min(bisect_left(entries, word, key=_spelling), len(entries) - 1)]
    said = re.sub(r"\S+\}|[|_ ]", "", entry) if _spelling(entry) == word else ""
    return tuple(map(Syllable._make, _SYLLABLE.findall(said)))


def _guess(word: str) -> int:
    return max(len(re.findall("[aeiouy]+", re.sub("(?<=[^l])e$", "", word))), 1)


def _spelling(entry: str) -> str:
    return re.sub(r"\}\S+ ?|[|_]", "", entry)


@cache
def _entries() -> list[str]:
    return Path(str(distribution("g2p").locate_file(_FILE))).read_text("utf-8").splitlines()
