"""A workbook's cells, as a spreadsheet shows them."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from openpyxl.styles.numbers import is_date_format
from xlfmt import format_value

from cranium.engine.errors import CraniumError

_RETYPE = "format the cell as text, and type it again"
# The computer's own long date, or the names of months and days in a language other than English.
_LOCAL = re.compile(r"\[\$-(f800|x-sysdate)|\[\$-(?!en|[0-9a-f]*09\]).*(mmm|ddd)", re.IGNORECASE)


class Lazy(NamedTuple):
    """A cell whose text is worked out, or refused, only if its column is read."""

    text: Callable[[], str]
    amount: str = ""  # in plain digits, unless it is a date, a time or a percentage


Cell = str | Lazy


def plain(value: float) -> str:
    """With the 15 digits that a spreadsheet keeps."""
    return f"{Decimal(f'{value:.15g}'):f}"


def number(value: float, code: str | None, date1904: bool) -> Cell:
    """`code` is the number format, or None for one that follows the computer's region."""
    if code is None:
        return unreadable(f"a date that each computer shows in its own way; {_RETYPE}")
    if code.lower() in ("general", "@"):
        return plain(value)
    dated = is_date_format(code)
    amount = "" if dated or "%" in code else plain(value)
    return Lazy(partial(_formatted, value, code, dated, date1904), amount)


def unreadable(content: str) -> Lazy:
    return Lazy(partial(_refuse, content))


def error(name: str) -> Lazy:
    return unreadable(f"the spreadsheet error {name[:20]}")


def _refuse(content: str) -> str:
    raise CraniumError(content)


UNSAVED = unreadable("a formula with no saved value; open the file in a spreadsheet and save it")


@lru_cache(1024)
def _formatted(value: float, code: str, dated: bool, date1904: bool) -> str:
    if dated and "s" not in code.lower():
        value = round(value * 86400) // 60 / 1440  # a clock drops the seconds; xlfmt would round
    with suppress(ArithmeticError, ValueError):
        if len(code) <= 255 and not _LOCAL.search(code):
            text = " ".join(format_value(value, code, date1904).split())
            if dated or not _misstated(value, code, text):
                return text
    return _refuse(f"a number in a format that cannot be read; {_RETYPE}")


def _misstated(value: float, code: str, text: str) -> bool:
    """xlfmt loses the carry of 9.99 as 1.0E+1, and the whole part of 2.5 as 250/100."""
    if not text:
        return "/" in code
    stated = re.fullmatch(r"-?([\d.]+E[-+]\d{1,3}|\d+/\d+)", text)
    return bool(stated) and abs(Fraction(text) - value) > abs(value) / 2
