"""Text as words, and when two words are one: a plural, another spelling, a typo.

A real word is never a typo: `horse` is no slip for `house`, nor `Ireland` for `Iceland`.
"""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_lowercase
from typing import Literal

from jellyfish import metaphone
from rapidfuzz.distance import OSA
from snowballstemmer import stemmer

from cranium.dashboard.cards.judge.figures import in_figures

Kind = Literal["fact", "picture", "mime", "tune", "person", "topic"]

_ENGLISH = tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
LISTS = {name: frozenset(text.split()) for name, text in _ENGLISH["words"].items()}
GROUPS = {
    name: [tuple(group.split()) for group in text.split(",")]
    for name, text in _ENGLISH["groups"].items()
}

_SYNONYMS = {word: group[0] for group in GROUPS["synonyms"] for word in group}
_TYPED = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—−", "-")
    | dict.fromkeys("\u2018’\u2032`\u00b4", "'")
    | {"&": " and ", "\u2044": "/", "\u00ba": "°", "ø": "o", "ł": "l", "æ": "ae", "œ": "oe"}
)
_BREAK = re.compile(r"[(:]|\s-+\s")
_MONTH = "(?:january|february|march|april|may|june|july|august|september|october|november|december)"
# A minus is a sign before a number or after a last letter, and elsewhere a hyphen.
_WORD = re.compile(
    r"(?:(?<!\w)-)?(?:\d*\.)?\d+(?:/\d+)?|[^\W\d_]+|[,(+#♯♭%<>=≤≥≠^|]|(?<=\b\w)-(?!\w)"
)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_FIGURES = {numeral: str(n) for n, numeral in enumerate(_ROMAN.split(), start=1)}
_PLURALS = (
    ("(?<!s)$", "s"),
    ("(?<=[sxzho])$", "es"),
    ("y$", "ies"),
    ("fe?$", "ves"),
    ("(?<=...)us$", "i"),
    (rf"({'|'.join(sorted(LISTS['plural_in_a']))})(um|on)$", r"\1a"),
    ("(?<=...a)$", "e"),
    ("(?<=[sx])is$", "es"),
    ("(?<=...)[ei]x$", "ices"),
    ("man$", "men"),
    ("(?<=^[lm])ouse$", "ice"),
    ("oo(?=th$|t$|se$)", "ee"),
    ("(?<=child)$", "ren"),
)
_BRITISH = re.compile(r"(?<=\w\wo)u(?=r)|(?<=\w\w\w[aeiou]l)l(?=ing|e[dr])|(?<=\w)[ao](?=e\w\w)")
_HEARD = {"ck": "k", "ca": "ka", "co": "ko", "cu": "ku", "kn": "n", "wr": "r", "ph": "f", "z": "s"}
_RARE = 200  # the dictionary counts 50 for its rarest words, and 470,000 for house
# These share a stem, but are two things: silicon and silicone, carbon and carbonate.
_DERIVED = re.compile(r"(\w+?)e? \1(ate|(?<!in)e)")
_DOER = re.compile(r"(?<=...)(er|or|ist)s?$")


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """In lower case, without accents, and with one kind of dash and of apostrophe."""
    # Left to Unicode, 1² would become 12, and 1½ would become 11/2.
    text = re.sub(r"(?=[¼-¾⅐-⅞])", " ", re.sub(r"[⁻⁰¹²³⁴-⁹ⁿ]+", r"^\g<0>", text))
    text = text.encode(errors="replace").decode()  # half an emoji is no text to a library
    parts = unicodedata.normalize("NFKD", text.casefold().translate(_TYPED))[:1000]
    bare = "".join(c for c in parts if not "\u0300" <= c <= "\u036e" or c == "\u0338")
    return " ".join(unicodedata.normalize("NFC", bare).translate(_TYPED).split())


def letters(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    parts = unicodedata.normalize("NFKD", text.replace("&", "and").casefold())
    return "".join(filter(str.isalnum, parts))


@lru_cache(maxsize=1024)
def split(text: str) -> list[str]:
    """The words of `text` without its articles. Signs and pauses count as words."""
    text = re.sub(r"\b(?:some)?one's ", "your ", plain(text))  # as a dictionary puts a saying
    text = _BREAK.sub(" ( ", text.replace("'", "").replace(";", ","))
    text = re.sub(r"(?<=\bsecond)s\b", "", re.sub(r"\btype i\b", "type 1", text))
    text = in_figures(re.sub(r"(?<=\w)-(?=\w)", " ", text))
    text = re.sub(rf"(?<=\d)(?:st|nd|rd|th)\b(?: of(?= {_MONTH}))?", "", text)
    found = _WORD.findall(re.sub(rf"({_MONTH}) (\d\d?)\b,?", r"\2 \1", text))
    # A last word is no article (vitamin A), and a lone first letter is no numeral (X-ray).
    kept = [word for word in found[:-1] if word not in LISTS["articles"]] + found[-1:]
    return [
        _FIGURES.get(word, word) if len(word) > 1 or 0 < place == len(kept) - 1 else word
        for place, word in enumerate(kept)
    ]


@cache
def dictionary() -> Mapping[str, int]:
    """How common each English word and name is. Slow to load, so a server asks ahead of time."""
    from spellchecker import SpellChecker

    words = SpellChecker().word_frequency.dictionary
    return {word if word.isascii() else letters(word): count for word, count in words.items()}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    return str(stemmer("english").stemWord(_american(_SYNONYMS.get(word, word))))


def same_phrase(said: Sequence[str], wanted: Sequence[str], kind: Kind) -> bool:
    guess, answer = "".join(said), "".join(wanted)
    if {guess, answer} & LISTS["plurals"] and guess != answer and _inflects(guess, answer):
        return False
    if len(said) == len(wanted):
        return all(_same_word(a, b, kind, len(wanted)) for a, b in zip(said, wanted, strict=True))
    if not (guess.isalpha() and answer.isalpha()):
        return guess == answer and not answer.isdigit()
    if OSA.distance(guess, answer, score_cutoff=4) > 4:  # the rest is slower
        return False
    misspelt = not all(word in wanted or _american(word) in dictionary() for word in said)
    doing = kind == "mime" and _same_action(guess, answer)
    return doing or _inflects(guess, answer) or (misspelt and is_typo(guess, answer))


def is_typo(word: str, wanted: str, in_phrase: bool = False) -> bool:
    """One slip in five letters, two in eight, and more if it sounds the same."""
    slips = OSA.distance(word, wanted, score_cutoff=4)
    if len(wanted) < 4 - in_phrase or slips > min(4, len(wanted) // 2):
        return False
    word, wanted = _american(word), _american(wanted)
    sounds_alike = _sound(word) == _sound(wanted)
    if word in dictionary():
        # A vowel is all that tells ethene from ethane, but few who type peperoni mean that.
        respelt = sounds_alike and slips == 1 and _consonants(word) != _consonants(wanted)
        return _as_heard(word) == _as_heard(wanted) or (respelt and dictionary()[word] < _RARE)
    if len(word) < 4 and len(set(word)) < len(set(wanted)) and not in_phrase:
        return False  # atm is no atom, though dor is a door
    if slips == 1:
        is_long = (in_phrase or len(wanted) > 4) and word[1:] != wanted  # unlike gastronomer
        return sounds_alike or is_long or sorted(word) == sorted(wanted)
    return sounds_alike or (slips == 2 and len(wanted) > 7 and not _misspells_another(word, wanted))


@lru_cache(maxsize=4096)
def _same_word(word: str, wanted: str, kind: Kind, among: int) -> bool:
    if word == wanted or not (word.isalpha() and wanted.isalpha()):
        return word == wanted
    if _inflects(word, wanted) or is_typo(word, wanted, among > 1):
        return True
    if word.endswith("s") and word not in dictionary():  # rasberries
        return is_typo(re.sub("ies$", "ys", word)[:-1], wanted)
    if kind == "mime":
        return _same_action(word, wanted)
    if kind in ("person", "tune"):  # the rest of the name vouches for it: Neal Armstrong
        slips = OSA.distance(word, wanted, score_cutoff=2)
        return among > 1 and slips <= (len(wanted) > 3) + (_sound(word) == _sound(wanted))
    if kind == "picture" and among > 1:  # a saying bends its verb: spilling the beans
        return stem(word) == stem(wanted)
    if kind == "fact" and _DERIVED.fullmatch(" ".join(sorted((word, wanted), key=len))):
        return False
    # Short stems are shared by chance, as in bowl and bowling.
    return stem(word) == stem(wanted) and len(stem(word)) > (3 if kind == "topic" else 5)


def _inflects(one: str, other: str) -> bool:
    return _forms(one)[0] in _forms(other) or _forms(other)[0] in _forms(one)


@lru_cache(maxsize=4096)
def _forms(word: str) -> tuple[str, ...]:
    """The word in its usual spelling, and then whatever could be its plural."""
    word = _SYNONYMS.get(word) or _SYNONYMS.get(word.removesuffix("s")) or _american(word)
    return word, *(re.sub(end, plural, word, count=1) for end, plural in _PLURALS if len(word) > 1)


def _american(word: str) -> str:
    """The dictionary has no British spellings."""
    if word in dictionary():
        return word
    spelt = re.sub(r"(?<=[tb])re(?=s?$)", "er", _BRITISH.sub("", word)).replace("sulph", "sulf")
    spelt = re.sub(r"(?<=...[iy])s(?=e|ing|ation)", "z", spelt)
    return spelt if spelt in dictionary() else word


def _same_action(one: str, other: str) -> bool:
    """Swim, swimming and swimmer are."""
    first, second = ({stem(word), stem(_DOER.sub("ing", word))} for word in (one, other))
    return not first.isdisjoint(second)


def _consonants(word: str) -> str:
    """A `d` is a `t` here, as it is to `_sound`, so that chlorite is no respelling of chloride."""
    return re.sub("[aeiouy]", "", word).replace("d", "t")


def _as_heard(word: str) -> str:
    """Stricter than `_sound`, which has no vowels: scull is skull, but skill is not."""
    return re.sub("|".join(_HEARD), lambda m: _HEARD[m[0]], word)


def _sound(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", metaphone(re.sub("ch(?=[lr])", "k", word).replace("mb", "m")))


def _misspells_another(word: str, wanted: str) -> bool:
    """`astrologr` is two slips from astronomer, but only one from astrologer."""
    return len(word) < 20 and any(
        (other := word[:place] + letter + word[place + cut :]) in dictionary()
        and _sound(other) != _sound(wanted)
        and other[:-3] != wanted[: len(other) - 3]
        for place in range(len(word) + 1)
        for letter in ("", *ascii_lowercase)
        for cut in (0, 1)
    )
