"""Which dates are open, and what the Daily of a date deals: three rounds, each of four cards and
then a puzzle. It depends on nothing but the date.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache

from cranium.dashboard.cards import ACTIVITIES, Card, our_box
from cranium.dashboard.puzzle_record import Result
from cranium.dashboard.puzzles.dealing import deal
from cranium.dashboard.puzzles.puzzle import Puzzle
from cranium.engine import Character, CraniumError

DIFFICULTIES = (1200, 1500, 1800)  # of each round's puzzle
ROUNDS, ROUND = len(DIFFICULTIES), len(Character) + 1

_SQUARES = ("🟦", "🟥", "🟩", "🟨", " ✅"), ("⬜", "⬜", "⬜", "⬜", " ❌")


def today() -> date:
    return datetime.now(UTC).date()


def open_days() -> list[date]:
    """Every time zone's date is one of these."""
    return [today() + timedelta(days) for days in (-1, 0, 1)]


def check_open(day: date) -> None:
    if day not in open_days():
        raise CraniumError(
            f"this device’s date is {in_words(day)} and the server’s is {in_words(today())}; "
            "correct the one that is wrong to play the Daily"
        )


def in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


@lru_cache(maxsize=8)
def puzzles(day: date) -> list[Puzzle]:
    """Move-or-stay and a pick take turns, from one day to the next too."""
    return [
        deal(f"daily {day} {number}", (day.toordinal() + number) % 2 == 0, difficulty)
        for number, difficulty in enumerate(DIFFICULTIES)
    ]


def cards(day: date) -> list[Card]:
    """Twelve activities of the sixteen, and the last round is Expert. Each pile is dealt from top
    to bottom as the days pass, so a card takes six weeks or more to come round again.
    """
    dealt, days = [], day.toordinal()
    for number in range(ROUNDS):
        for character in Character:
            keys = [key for key, it in ACTIVITIES.items() if it.character == character]
            key, laps = keys[(ROUNDS * days + number + character) % len(keys)], days // len(keys)
            expert = number == ROUNDS - 1
            pile = _pile(key, "expert" if expert else "normal")
            dealt.append(pile[(laps if expert else (ROUNDS - 1) * laps + number) % len(pile)])
    return dealt


def card(day: date, played: Sequence[str], sound: bool, pictures: bool) -> Card:
    """The next. Only one that the player could not hear or see is changed for another."""
    usual = (everyones := cards(day))[len(played)]
    activity = usual.activity
    if (sound or not activity.needs_hearing) and (pictures or not activity.picture):
        return usual
    seen, seed = [*(one.id for one in everyones), *played], seed_of(day, len(played))
    return our_box().deal(
        activity.character, seed, 1, seen, level=usual.level, sound=sound, pictures=pictures
    )[0]


def seed_of(day: date, number: int) -> int:
    return 100 * day.toordinal() + number


def summary(day: date, result: Result, streak: int) -> str:
    """To copy and send. It says which were right, and nothing of what they were."""
    rounds = [result.marks[start : start + ROUND] for start in range(0, ROUNDS * ROUND, ROUND)]
    rows = ["".join(_SQUARES[mark == "0"][at] for at, mark in enumerate(one)) for one in rounds]
    solved = sum(one[-1] == "1" for one in rounds)
    right = f"Cards {result.marks.count('1') - solved}/{ROUNDS * len(Character)}"
    score = f"Score {result.score}" + ", untimed" * (not result.timed)
    totals = f"{right} · Puzzles {solved}/{ROUNDS} · {score}"
    return "\n".join(
        [f"Cranium Lab Daily, {in_words(day)}", *rows, totals, f"🔥 {streak}-day streak"]
    )


@cache
def _pile(activity: str, level: str) -> list[Card]:
    """An id is a hash, so in this order they are shuffled."""
    wanted = activity, level, False
    pile = (one for one in our_box() if (one.activity.key, one.level, one.described) == wanted)
    return sorted(pile, key=lambda one: one.id)
