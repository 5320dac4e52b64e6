"""Numbers, compared by their value, and formulas, compared by their terms and signs.

No sum is ever worked out, so `8 × 8` does not answer "What is 8 × 8?", and no guess takes long.
"""

import ast
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from cranium.dashboard.cards.judge.figures import in_figures
from cranium.dashboard.cards.judge.words import GROUPS, LISTS, plain, split, stem

_LONGEST = 120  # characters; anything longer is words
_UNITS = {name: group[0] for group in GROUPS["units"] for name in group}
_SCALES = {"dozen": 12, "100": 100, "k": 1000} | {str(1000**n): 1000**n for n in range(1, 5)}

_N = r"\d+(?:\.\d+)?"


def _greek(name: str) -> str:
    return unicodedata.lookup(f"greek small letter {name.replace('lambda', 'lamda')}")


def _recurring(found: re.Match[str]) -> str:
    """0.16 recurring is 1/6, but 3.14... is only cut short."""
    digits, last = found.groups()
    if found[0].endswith(".") and not digits.endswith(last * 2):
        return digits
    return str(Fraction(digits) + Fraction(int(last), 9 * 10 ** len(digits.partition(".")[2])))


# Each spelling on the left becomes the one on the right, in this order.
_SPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^point ", "zero point "),
    (r"(?<=. )seconds?\b", "sec"),
    (r"^fifty-fifty\b", "half"),
    (r" (hundred|thousand|million)ths?\b", r" over one \1"),
    (r"^a over\b(?= one)", "one over"),
    (r".+", lambda m: in_figures(m[0])),
    (r"(\d\.\d*(\d))(?: recurring| repeating|(?<=\d\d)\.\.\.)", _recurring),
    (r"[.?]+$|^(?:an|the) |\ba (?=\d+ in |1(?:00)+\b|1\d\d\b|dozen)", ""),
    (r"(?<![\d.])([1-9]\d{0,2})((?:[, ]\d{3})+)(?![\d/])", lambda m: re.sub("[, ]", "", m[0])),
    (r"^(-?\d+),(\d+)(?= ?%?$)", r"\1.\2"),
    (r"(?<![\w.])\.(?=\d)", "0."),
    (r"\bper ?cent\b|\bpct\b", "%"),
    (r"\b(?:minus|negative|neg)\b", "-"),
    (r"\b(?:plus|positive|pos)\b", "+"),
    (r"\b(?:times|multiplied by)\b(?=.)|[×·⋅]|(?<=\d) ?x ?(?=\d)", "*"),
    (r"\bdivided by\b|÷|(?<=\w) over (?=\w)", "/"),
    (r"(?<=\d) (?:chances? )?(?:in|out of|in every) (?=\d)", "/"),
    (r"\*\*|\bto the power(?: of)?\b", "^"),
    (r" squared\b", "^2"),
    (r" cubed\b", "^3"),
    (r"(?<=\d )(?:square|sq) (?!root)(\w+)", r"\1^2"),
    (r"(?<=\d )cubic (\w+)", r"\1^3"),
    (r"(?<=\d)( ?[ckm]?m)([23])$", r"\1^\2"),
    (r"(?:\bthe )?(?:\bsquare )?\broot(?: of)?\b|sqrt", "√"),
    (r"√ ?\((\w+)\)", r"√\1"),
    (r"(?<![a-z])(?:pi|mu|sigma|lambda|theta|alpha|beta|rho)\b", lambda m: _greek(m[0])),
    (r"\bb\.c\b", "bc"),
    (r"^(?:none|nil)$", "0"),
    (r"^(\d{4}) to (\d{4})$", r"\1-\2"),
    (r"\binfinity\b", "∞"),
    (r" factorial\b", "!"),
    (r"(?:\bis )?\b(?:greater|more) than or equal to\b|>=", "≥"),
    (r"(?:\bis )?\bless than or equal to\b|<=", "≤"),
    (r"(?:\bis )?\b(?:greater|more) than\b", ">"),
    (r"(?:\bis )?\bless than\b", "<"),
    (r"!=", "≠"),
    (r"\bequals\b", "="),
    (r"(?<=\b[a-g])[ -]?sharp\b|♯", "#"),
    (r"(?<=\b[a-g])[ -]?flat\b", "♭"),
    (r"\b(?:pr|prob)(?= ?\()", "p"),
    (r"(?<=\b[a-z]) given (?=[a-z]\b)", "|"),
    (r"(?<=\([a-z])(?: and | n | intersect )(?=[a-z]\b)", "∩"),
    (r"(?<=\([a-z])(?: or | u | union )(?=[a-z]\b)", "\u222a"),
    (r"^50[ /-]50\b|^evens\b", "1/2"),
    (r"(\d+)[ -](\d+)(?:st|nd|rd|th)s?\b", r"\1/\2"),
    (r"\ban? (\d+)(?:rd|th)\b", r"1/\1"),
    (r"(\d+)[ -]quarters?\b", r"\1/4"),
    (r"(?:\ban? )?\bquarter\b", "1/4"),
    (r"(?:\ban? |\b1[ -])?\bhalf\b", "1/2"),
    (r"(?<=\d) and (?=\d+/\d)", " "),
    (r"(?<=\d) to (?=\d)", ":"),
    (r"^(1\d|20) (\d\d)$", r"\1\2"),  # ten sixty-six
    (r"(?<=\d) ?\* ?10 ?\^ ?\(?(-?\d+)\)?", r"e\1"),
    (r"^10 ?\^ ?\(?(-?\d+)\)?$", r"1e\1"),
    (r"([£$€]) ?(-?[\d.]+(?: 10+)?)", r"\2 \1"),
    (r" ?/ ?", "/"),
    (r"(?<=[-+]) (?=\d)", ""),
]
_QUANTITY = re.compile(
    rf"(?P<before>[a-z' ]*?)(?P<sign>[-+]?)(?:(?P<whole>\d+) (?=\d+/))?"
    rf"(?P<number>\d+/0*[1-9]\d*|{_N}(?:e[-+]?\d\d?)?)(?:st|nd|rd|th)?"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?(?P<percent> ?%)?"
    r"(?P<after>(?:[a-z'°£$€/ ,]|(?<=[a-z])\^[23]|(?<=[a-z])-(?=[a-z]))*?)(?: \(.*\))?"
)
_SIGN = re.compile(
    r"[+*^=<>≤≥≠±|#♭√∞∩\u222a%{\[\u03bc\u03c3πλθβ]|\d, ?-?\d|\d[!:/]|\w\(|^-|^\d+[a-z]$"
    r"|\b\d*\w ?[-/] ?\d*\w\b(?!-)|\b[ab]?\w-$|^\w[!']$"  # 2x-6 and O-, but not X-ray
)
_TOKEN = re.compile(rf"{_N}|[^\W\d]\d*|\S")
_PYTHON = {"^": "**", "=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "∩": "&", "\u222a": "^", "√": "~"}
_TURNED: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}


class _Quantity(NamedTuple):
    value: Fraction
    number: str  # as it was written
    percent: bool
    units: tuple[str, ...]
    words: list[str]  # those in front of it


@lru_cache(maxsize=1024)
def is_maths(answer: str) -> bool:
    """Whether `answer` is a number or has signs, so that it cannot be judged as words."""
    quantity = _quantity(_spelt(answer))
    is_number = quantity and not quantity.words and re.search(r"\d", answer)
    return bool(is_number or _SIGN.search(plain(answer)) or not split(answer))


def same(guess: str, answer: str, question: str) -> bool:
    if "!" not in answer:
        guess = guess.rstrip("!")
    said, wanted, asked = _spelt(guess), _spelt(answer), _spelt(question, len(question))
    if not said or not wanted:
        return False
    if re.fullmatch(r"[a-z] ?=[^=]+", wanted) and "=" not in said:  # 3 for x = 3
        wanted = wanted.partition("=")[2].strip()
    if "=" not in wanted and not re.search("[<>≤≥≠]", said):  # 8 × 8 = 64
        said = said.rpartition("=")[2].strip()
    if (exact := _quantity(wanted)) and not exact.words and (given := _quantity(said)):
        return _same_quantity(given, exact, asked)
    if not (_SIGN.search(wanted) or _SIGN.search(said)):
        return False
    padding = LISTS["small"] | LISTS["classes"] | set(split(question))
    said, wanted = (
        re.sub(r"[a-z']{3,}|\b(?:is|it)\b", lambda m: "" if m[0] in padding else m[0], text)
        for text in (said, wanted)
    )
    if re.fullmatch("[a-g]♭", wanted) and said == f"{wanted[0]}b":
        return True
    if "," in wanted:  # a point, an interval or a list
        return _items(said) == _items(wanted)
    return _formula(said) == _formula(wanted)


@lru_cache(maxsize=1024)
def _spelt(text: str, longest: int = _LONGEST) -> str:
    """`text` with one spelling for each number and sign."""
    if len(text) > longest:
        return ""
    text = plain(text)
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text).strip()
    return text


@lru_cache(maxsize=1024)
def _quantity(text: str) -> _Quantity | None:
    if not (found := _QUANTITY.fullmatch(text)):
        return None
    after = re.findall(r"[a-z]+(?:\^[23])?|[°£$€]", found["after"].replace("'", ""))
    if len(after) == 1 == len(after[0]) and after[0] not in _UNITS:  # 2x
        return None
    value = (Fraction(found["number"]) + int(found["whole"] or 0)) * _SCALES.get(found["scale"], 1)
    value *= Fraction(-1 if found["sign"] == "-" else 1, 100 if found["percent"] else 1)
    units = tuple(_unit(word) for word in after)
    return _Quantity(value, found["number"], bool(found["percent"]), units, split(found["before"]))


def _unit(word: str) -> str:
    name, mark, power = word.partition("^")
    return (_UNITS.get(name) or _UNITS.get(name.removesuffix("s")) or stem(name)) + mark + power


def _same_quantity(given: _Quantity, exact: _Quantity, asked: str) -> bool:
    words = [_unit(word) for word in re.findall(r"[a-z]+|[°£$€%]", asked)]
    padding = LISTS["small"] | LISTS["roughly"] | LISTS["articles"] | {"in"}
    if not all(word in padding or _unit(word) in words for word in given.words):
        return False
    if not LISTS["doubts"].isdisjoint([*given.words, *given.units]):
        return False
    if not _same_units(given.units, exact.units, words):
        return False
    if given.percent != exact.percent and re.search(r"%|percentage", asked):
        # Where a percentage is asked for, its sign goes without saying.
        bare, marked = sorted((given, exact), key=lambda quantity: quantity.percent)
        if re.search(r"(?:what|a|as|in|many) (?:%|percentage)", asked):
            return bare.value == 100 * marked.value
    if re.search(r"simpl|lowest terms|(?:as an?|to an?) (?:\w+ )?(?:fraction|decimal)", asked):
        if given.percent != exact.percent or ("/" in given.number) != ("/" in exact.number):
            return False
        if "/" in exact.number:
            return (given.value, given.number) == (exact.value, exact.number)
    if given.number != exact.number and given.number in re.findall(r"\d+/\d+", asked):
        return False  # it only repeats the question
    return given.value == exact.value or _rounds_to(given, exact) or _rounds_to(exact, given)


def _same_units(given: tuple[str, ...], exact: tuple[str, ...], asked: list[str]) -> bool:
    """A unit may be left out, but not changed. `asked` has the question's words."""
    said, wanted = (
        [word for word in words if word.partition("^")[0] in _UNITS] for words in (given, exact)
    )
    if "bc" in said and "bc" not in (*wanted, *asked):
        return False
    if exact and not wanted:  # 3 blind mice
        return set(given) <= {*exact, *asked}
    if not wanted and "mani" in asked:  # how many minutes
        wanted = asked[asked.index("mani") + 1 :][:2]
    elif not wanted:
        wanted = [word for word in asked if word in _UNITS] or said
    return said == wanted or set(said) - {"°"} <= set(wanted) - _rate(wanted)


def _rate(units: list[str]) -> set[str]:
    """Part of a unit is not the unit: kilometres for kilometres an hour."""
    measures = set(units).intersection(_UNITS) - {"°"}
    return measures if len(measures) > 1 else set()


def _rounds_to(fraction: _Quantity, decimal: _Quantity) -> bool:
    """1/3 is 0.33 and 33%, but not 0.3. Nor is 13/51 0.25, which is the simpler fraction 1/4."""
    if "/" not in fraction.number or not re.fullmatch(_N, decimal.number):
        return False
    places = len(decimal.number.partition(".")[2]) + 2 * decimal.percent
    figures = len(decimal.number.replace(".", "").lstrip("0"))
    is_simpler = fraction.value.denominator < decimal.value.denominator
    error = abs(fraction.value - decimal.value) * 10**places
    return figures >= 2 and is_simpler and error <= Fraction(1, 2)


def _items(text: str) -> list[str]:
    return _TOKEN.findall(text.strip("(){}").replace(",", " ").replace(" and ", " "))


@lru_cache(maxsize=1024)
def _formula(text: str) -> object:
    """The same for `2x+6` and `6 + 2*x`. What Python cannot parse, such as A+, is its signs."""
    tokens, source = _TOKEN.findall(text.replace("[", "(").replace("]", ")")), ""
    for place, token in enumerate(tokens):
        is_term = token[0].isalnum()
        # f(x) is a function, but x(x+1) is a product.
        is_call = source.endswith("'") and re.match(r"\([^()+-]*[()]", "".join(tokens[place:]))
        if (is_term or token in "(√") and source[-1:] in tuple("')\"") and not is_call:
            source += "*"
        if is_term:  # quoted, so that no name or number means anything to Python
            source += f'"{Fraction(token)}"' if re.fullmatch(_N, token) else f"'{token}'"
        elif token in _PYTHON or token in "+-*/()<>|":
            source += _PYTHON.get(token, token)
        else:
            return tokens
    try:
        return _shape(ast.parse(source, mode="eval").body)
    except SyntaxError:
        return tokens


def _shape(node: ast.expr) -> str:
    """The formula with its terms and factors sorted, and its inequalities facing one way."""
    match node:
        case ast.BinOp(left, ast.Sub(), right):
            return _shape(ast.BinOp(left, ast.Add(), ast.UnaryOp(ast.USub(), right)))
        case ast.BinOp(op=ast.Add() | ast.Mult() | ast.BitAnd() | ast.BitXor() as op):
            parts = sorted(map(_shape, _operands(node, type(op))))
            return f"{type(op).__name__}({', '.join(parts)})"
        case ast.BinOp(left, op, right):
            return f"{type(op).__name__}({_shape(left)}, {_shape(right)})"
        case ast.UnaryOp(op, operand):
            return f"{type(op).__name__}({_shape(operand)})"
        case ast.Call(function, [argument]):
            return f"{_shape(function)}({_shape(argument)})"
        case ast.Compare(left, [op], [right]):
            sides = [_shape(left), _shape(right)][:: -1 if type(op) in _TURNED else 1]
            sides = sorted(sides) if isinstance(op, ast.Eq | ast.NotEq) else sides
            return f"{_TURNED.get(type(op), type(op)).__name__}({', '.join(sides)})"
    return ast.dump(node)


def _operands(node: ast.expr, op: type[ast.operator]) -> list[ast.expr]:
    match node:
        case ast.BinOp(left, ast.Sub(), right) if op is ast.Add:
            return [*_operands(left, op), ast.UnaryOp(ast.USub(), right)]
        case ast.BinOp(left, found, right) if isinstance(found, op):
            return _operands(left, op) + _operands(right, op)
    return [node]
