"""A spreadsheet's row as a card's table, checked so that the card can be played."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict, cast

from cranium.dashboard.cards.activities import ACTIVITIES, Activity
from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.judge import letters
from cranium.engine import CraniumError
from cranium.engine.errors import nearest, shown
from cranium.engine.io import sheets

COLUMNS = ("activity", "prompt", "answer", "also", "wrong", "clues", "why")
LONGEST_CELL = 600
LONGEST_OPTION = 200


class Table(TypedDict):
    """An own card, as it is stored."""

    activity: str
    subject: str
    prompt: str
    answer: list[str]
    also: list[str]
    wrong: list[str]
    clues: list[str]
    why: str


class _Needs(NamedTuple):
    prompt: bool
    answers: range = range(1, 2)
    wrong: range = range(1)
    clues: range = range(1)


_CLUES = _Needs(False, clues=range(1, 7))
_NEEDS = {
    **dict.fromkeys(("cloodle", "sensosketch", "sculptorades", "zooma", "starstruck"), _CLUES),
    "factoid": _Needs(True),
    "selectaquest": _Needs(True, wrong=range(3, 4)),
    "polygraph": _Needs(True),
    "odd_couple": _Needs(True, answers=range(2, 3), wrong=range(3, 4)),
    "lexicon": _Needs(True, wrong=range(3, 4)),
    "zelpuz": _Needs(True),
    "team_gnilleps": _Needs(False),
    "mindmeld": _Needs(True, answers=range(3, 4)),
}
_BY_LETTERS = {letters(key): activity for key, activity in ACTIVITIES.items()}
_BETWEEN = re.compile(r"[;\r\n]")


def to_cards(tables: Iterable[Table], deck: str) -> list[Card]:
    return [Card.from_table(ACTIVITIES[table["activity"]], table, deck) for table in tables]


def to_table(cells: Mapping[str, Any]) -> Table:
    """Raises a CraniumError that names the column at fault. A list may come already split."""
    for column, cell in cells.items():
        if len(_joined(cell)) > LONGEST_CELL:
            raise CraniumError(f"{column} is longer than the limit of {LONGEST_CELL} characters")
    activity = _activity(cells["activity"])
    needs, prompt = _NEEDS[activity.key], " ".join(cells["prompt"].split())
    if needs.prompt and not prompt:
        raise CraniumError(f"{activity.label} needs a prompt")
    single = {"answer": needs.answers[-1] == 1, "also": False, "wrong": False, "clues": False}
    lists = {name: _items(cells[name], one) if cells[name] else [] for name, one in single.items()}
    wanted = {"answer": needs.answers, "wrong": needs.wrong, "clues": needs.clues}
    for column, counts in wanted.items():
        if len(lists[column]) not in counts:
            raise _miscounted(activity, column, len(lists[column]), counts)
    lists["answer"] = [_answer(activity, text, lists["also"]) for text in lists["answer"]]
    options = lists["answer"] + lists["wrong"]
    if len(set(options)) < len(options):  # but Co and CO are two
        raise CraniumError("the same option is there twice")
    if max(map(len, options)) > LONGEST_OPTION:
        raise CraniumError(f"an answer is longer than the limit of {LONGEST_OPTION} characters")
    # Unlike ours, these cards may share an answer, so the prompt is part of the subject.
    subject = " ".join([prompt or _joined(cells["clues"]), *sorted(lists["answer"])])
    texts = {"activity": activity.key, "subject": subject, "prompt": prompt}
    return cast(Table, texts | lists | {"why": _joined(cells["why"])})


def _joined(cell: str | list[str]) -> str:
    return cell if isinstance(cell, str) else "".join(cell)


@lru_cache(maxsize=64)
def _activity(name: str) -> Activity:
    if not (activity := _BY_LETTERS.get(letters(name))):
        raise CraniumError(f"unknown activity {shown(name)}; {nearest(name, _NEEDS)}")
    if activity.key not in _NEEDS:
        raise CraniumError(f"{activity.label} is performed, so it cannot come from a spreadsheet")
    return activity


def _items(cell: str | list[str], single: bool) -> list[str]:
    parts = _BETWEEN.split(cell) if isinstance(cell, str) else cell
    if isinstance(cell, str) and len(parts) == 1 and not single:
        # Bars will do for semicolons, unless they are notation, as in P(A|B) and |x|.
        barred = cell.split("|")
        if all(part.strip() and _is_balanced(part) for part in barred):
            parts = barred
    return [item for part in parts if (item := " ".join(part.split()))]


def _is_balanced(text: str) -> bool:
    return sum(map(text.count, "([{")) == sum(map(text.count, ")]}"))


def _miscounted(activity: Activity, column: str, found: int, counts: range) -> CraniumError:
    least, most = counts[0], counts[-1]
    if most == 0:
        return CraniumError(f"{activity.label} has no use for {column}; leave it blank")
    many = f"{least} to {most}" if least < most else str(most)
    advice = "put other right answers under also" if most == 1 else "put semicolons between them"
    cause = f"{activity.label} needs {many} under {column}, not {found}"
    return CraniumError(f"{cause}; {advice}" if found else cause)


def _answer(activity: Activity, text: str, also: list[str]) -> str:
    if activity.key == "polygraph":
        if (truth := sheets.truth(text.strip("\"'*() "))) is None:
            raise CraniumError(f"the answer must be true or false, not {shown(text)}")
        return str(truth)
    if activity.key not in ("zelpuz", "team_gnilleps"):
        return text
    if len(set(word := letters(text))) < 3 or len(word) > 20:
        raise CraniumError(f"the answer must have 3 to 20 letters, unlike {shown(text)}")
    if activity.key == "zelpuz":
        for other in also:
            if sorted(letters(other)) != sorted(word):
                raise CraniumError(f"{shown(other)} is not an anagram of {shown(text)}")
    return text
