"""Numbers in English words, as figures."""

import re

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million billion"
)
_NUMBERS = *range(20), *range(20, 101, 10), 10**3, 10**6, 10**9
_VALUES = dict(zip(_CARDINALS.split(), _NUMBERS, strict=True)) | {"nought": 0, "fourty": 40}
_IRREGULAR = {
    1: "first",
    2: "second",
    3: "third",
    5: "fifth",
    8: "eighth",
    9: "ninth",
    12: "twelfth",
}
_ORDINALS = {
    _IRREGULAR.get(value) or re.sub("y$", "ie", word) + "th": value
    for word, value in _VALUES.items()
    if value
}
_WORDS = _VALUES | _ORDINALS


def _word(least: int, most: int, words: dict[str, int] = _WORDS) -> str:
    return rf"(?:{'|'.join(w for w, value in words.items() if least <= value <= most)})s?\b"


_THEN = r"(?<!th)(?<!first)(?<!second)(?<!third)(?<!s)"  # an ordinal or a plural ends a number
_AND = rf"{_THEN}(?: and)? "
_SMALL = rf"(?:{_word(20, 90)}(?:{_THEN}[ -](?!seconds){_word(1, 9)})?|(?!seconds){_word(1, 19)})"
_GROUP = rf"(?:(?:{_SMALL}{_THEN} )?{_word(100, 100)}(?:{_AND}{_SMALL})?|{_SMALL})"
_LARGE = rf"{_word(10**3, 10**9)}(?:{_AND}{_GROUP})?"
_WHOLE = rf"(?:{_GROUP}|{_LARGE})(?:{_THEN} {_LARGE}){{0,3}}|{_word(0, 0)}"
_DIGITS = rf"(?: (?:oh?\b|{_word(0, 9, _VALUES)}))+"
_NUMBER = re.compile(rf"(?<![\w'-])({_WHOLE})(?:{_THEN} point({_DIGITS}))?(?![\w'-])", re.I)


def in_figures(text: str) -> str:
    """`two hundred and six bones` as `206 bones`, and `two thirds` as `2 3rds`."""
    return _NUMBER.sub(_figures, text)


def _figures(found: re.Match[str]) -> str:
    whole, decimals = (re.findall(r"\w+", part.lower()) for part in found.groups(""))
    terms: list[int] = []
    for word in whole:
        value = _WORDS.get(word.removesuffix("s"), 0)
        if value >= 100:  # it multiplies the smaller terms before it
            smaller = [term for term in terms if term <= value]
            terms, value = [term for term in terms if term > value], value * (sum(smaller) or 1)
        terms.append(value)
    if decimals:
        return f"{sum(terms)}.{''.join(str(_VALUES.get(word, 0)) for word in decimals)}"
    last = whole[-1].removesuffix("s")
    return f"{sum(terms)}{whole[-1][len(last) - 2 :] if last in _ORDINALS else ''}"
