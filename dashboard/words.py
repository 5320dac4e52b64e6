"""Numbers as a student reads them, and formulas as MathML, which browsers draw by themselves."""

import re
from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from html import escape

DECK_LABELS = ("Card", "Rally", "Club")

_TOKENS = re.compile(r"\[[^\]]*\]|\d(?:[\d,.]*\d)?%?|\S")
_BREAKS = ("<mo>=</mo>", "<mo>≈</mo>", "<mo>+</mo>")


def number(value: float, digits: int = 3) -> str:
    """With no more than `digits` decimals, and no zeros at the end.

    A half is rounded up, as it is at school and in the charts' JavaScript.
    """
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{Decimal(repr(round(float(value), digits + 9))):z,.{digits}f}"
    return (text.rstrip("0").rstrip(".") if digits else text).replace("-", "−")


def percent(chance: float, digits: int = 1) -> str:
    """A chance that is neither 0 nor 1 gets the decimals that it needs to look it, up to six."""
    while digits < 6 and 0 < chance < 1 and round(100 * chance, digits) in (0, 100):
        digits += 1
    return f"{number(100 * chance, digits)}%"


def whole_number_of(chance: float, times: int = 1) -> int:
    """A round number of trials, of which this share can be taken so many times over."""
    parts = Fraction(round(1000 * chance), 1000).denominator
    return int(10**times if 10 % parts == 0 else (100 if parts in (25, 50) else parts) ** times)


def out_of(chance: float) -> str:
    """Such as `3 out of 10`, to the nearest thousandth."""
    whole = whole_number_of(chance)
    return f"{round(chance * whole):,} out of {whole:,}"


def equals(value: float, digits: int = 3) -> str:
    """`= 0.648`, or `≈ 1.543` where rounding has lost something."""
    return f"{'=' if abs(round(value, digits) - value) < 1e-9 else '≈'} {number(value, digits)}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def mathml(formula: str) -> str:
    """From our shorthand: `[words]`, `{groups}`, `a/b` for a fraction, and `a^b`.

    A browser never wraps one `<math>`, so a new one starts at each `=`, `≈` and `+`.
    """
    lines: list[list[str]] = [[]]
    for element in _row(iter(_TOKENS.findall(formula))):
        if element in _BREAKS:
            lines.append(["<mrow></mrow>"])  # so that the sign is spaced as one between two things
        lines[-1].append(element)
    return "".join(f'<math displaystyle="true">{"".join(line)}</math>' for line in lines)


def _row(tokens: Iterator[str]) -> list[str]:
    row: list[str] = []
    while (token := next(tokens, "}")) != "}":
        if tag := {"/": "mfrac", "^": "msup"}.get(token):
            row[-1] = f"<{tag}>{row[-1]}{_atom(next(tokens), tokens)}</{tag}>"
        else:
            row.append(_atom(token, tokens))
    return row


def _atom(token: str, tokens: Iterator[str]) -> str:
    if token == "{":
        return f"<mrow>{''.join(_row(tokens))}</mrow>"
    if token in "()|√":  # <msqrt> loses its sign on a device that has no font for mathematics
        return f'<mo stretchy="false">{token}</mo>'
    if token[0] == "[":
        return f"<mtext>{escape(token[1:-1])}</mtext>"
    tag = "mn" if token[0].isdigit() else "mi" if token.isalpha() else "mo"
    return f"<{tag}>{escape(token)}</{tag}>"
