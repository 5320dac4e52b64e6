"""Whether what was typed is the answer.

Case, accents, punctuation, articles, plurals, a hedge, a describing word and small typos are
forgiven. A real word is never a typo: `horse` is no slip for `house`, nor `Ireland` for `Iceland`.
"""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import cache

from rapidfuzz.distance import OSA

from cranium.dashboard.cards import extras

_ARTICLES = {"a", "an", "the", "some", "my", "your", "his", "her", "their"}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_SMALL += " fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
_SCALES = {"hundred": 100, "thousand": 1000}
_WORD = re.compile(r"(?:(?<!\w)-)?\d+(?:[.,/:]\d+)*|[^\W\d_]+")
_HEDGES = "i think|i guess|maybe|perhaps|probably"
_OPENINGS = "is it|is that|it is|its|thats|are you|you are|youre|(?:it )?looks like|the answer is"
_FRAMES = "(?:an? |some )?(?:kind|sort|type|picture|drawing|model|pair) of"
_ASIDES = re.compile(rf"^(?:(?:{_HEDGES}|{_OPENINGS}|{_FRAMES})\W+)+|\W(?:{_HEDGES})\W*$")
_THOUSANDS = re.compile(r"(?<=\d)[, ](?=\d{3}(?!\d))")
_BARE_POINT = re.compile(r"(?<![\w.])\.(?=\d)")
_NUMERAL = re.compile(r".*\d.*|[ivx]+")
_PLURALS = (
    ("(?<!s)$", "s"),
    ("(?<=[sxzho])$", "es"),
    ("y$", "ies"),
    ("fe?$", "ves"),
    ("us$", "i"),
    ("man$", "men"),
    ("(?<=^[lm])ouse$", "ice"),
    ("oo(?=th$|t$|se$)", "ee"),
    ("(?<=child)$", "ren"),
)
_DOING = (("e?$", "ing"), ("([^aeiou])$", r"\1\1ing"))


def letters(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, _plain(text)))


def matches(
    guess: str,
    answers: Iterable[str],
    question: str = "",
    *,
    picture: bool = False,
    mime: bool = False,
) -> bool:
    """Whether `guess` is one of `answers`.

    It may repeat words of the `question` ("eight legs"), and describe the thing ("a big red bus").
    Except in a `picture`, a capital marks a name, and that is not described: the Blue Nile is not
    the Nile. In a `mime`, "swim" is "swimming", and so is "a man swimming fast".
    """
    bare = _ASIDES.sub("", _plain(guess).strip())
    # Both, since a title can begin as a lead-in does: Are You Sleeping?
    readings, asked = [_words(text) for text in {guess, bare}], set(_words(question))
    endings = _PLURALS + _DOING if mime else _PLURALS
    describing = extras.MIME if mime else extras.PICTURE if picture else extras.THING
    for answer in answers:
        wanted = _words(answer)
        if not wanted:  # all symbols
            if guess.strip() == answer:
                return True
            continue
        # A question that names its answer offers a choice, and naming both is no answer.
        spare = set() if asked.issuperset(wanted) else asked.difference(wanted)
        for said in readings:
            trimmed = [word for word in said if word not in spare or _NUMERAL.fullmatch(word)]
            forms = [said, trimmed]
            if (picture or answer.islower()) and not describing.isdisjoint(trimmed):
                forms.append(extras.without(trimmed, describing, asked.union(wanted)))
            if any(_same(form, wanted, endings) for form in forms):
                return True
    return False


def is_anagram(guess: str, answer: str, others: Iterable[str] = ()) -> bool:
    """Whether `guess` is `answer`, or any other word that has exactly its letters."""
    word = letters(guess)
    listed = map(letters, (answer, *others))
    return sorted(word) == sorted(letters(answer)) and (word in listed or word in dictionary())


@cache
def dictionary() -> Container[str]:
    """English words and names. Slow to load, so a server asks for it ahead of any guess."""
    from spellchecker import SpellChecker

    words = SpellChecker().word_frequency.dictionary
    return {word if word.isascii() else letters(word) for word in words}


def _plain(text: str) -> str:
    text = text.replace("&", " and ").replace("−", "-")
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in parts if not unicodedata.combining(c) and c not in "'’")


def _words(text: str) -> list[str]:
    words = _WORD.findall(_BARE_POINT.sub("0.", _THOUSANDS.sub("", _plain(text))))
    # The last word is no article: vitamin A.
    return _in_figures([word for word in words[:-1] if word not in _ARTICLES] + words[-1:])


def _in_figures(words: list[str]) -> list[str]:
    """`two hundred and six bones` as `206 bones`."""
    result: list[str] = []
    number, room = 0, 0  # the number being read, and what may still be added to it
    for word in words:
        if word in _SCALES:
            if not room:  # a bare "hundred"
                result.append(str(number := 1))
            room = _SCALES[word]
            result[-1] = str(number := number + number % 1000 * (room - 1))
        elif word in _NUMBERS:
            value = _NUMBERS[word]
            if 0 < value < room:
                result[-1] = str(number := number + value)
            else:
                result.append(str(number := value))
            room = 10 if value >= 20 else 1
        elif word != "and" or room < 100:
            result.append(word)
            number = room = 0
    return result


def _same(said: list[str], wanted: list[str], endings: Iterable[tuple[str, str]]) -> bool:
    if _numerals(said) != _numerals(wanted):
        return False
    guess, answer = "".join(said), "".join(wanted)
    if _inflects(guess, answer, endings):
        return True
    if len(said) == len(wanted):
        pairs = zip(said, wanted, strict=True)
        return all(_inflects(a, b, endings) or _is_typo(a, b, len(answer)) for a, b in pairs)
    changed = [word for word in said if word not in wanted]
    return _is_near(guess, answer, len(answer)) and any(w not in dictionary() for w in changed)


def _numerals(words: list[str]) -> list[str]:
    """A lone `i` or `x` is more often a word: x-ray."""
    return [w for w in words if _NUMERAL.fullmatch(w) and (len(w) > 1 or w.isdigit())]


def _inflects(one: str, other: str, endings: Iterable[tuple[str, str]]) -> bool:
    return one == other or any(
        len(stem) > 1 and re.sub(pattern, ending, stem, count=1) == longer
        for stem, longer in ((one, other), (other, one))
        for pattern, ending in endings
    )


def _is_typo(word: str, wanted: str, whole: int) -> bool:
    return len(wanted) > 2 and _is_near(word, wanted, whole) and word not in dictionary()


def _is_near(word: str, wanted: str, whole: int) -> bool:
    """No slip in an answer of under five letters, two in a word of nine or more, else one."""
    return OSA.distance(word, wanted) <= (whole >= 5) + (len(wanted) >= 9)
