"""What luck alone would do at a party game."""

from fractions import Fraction
from math import comb, factorial

from cranium.engine.shelf.party.rules import AUTHOR_POINTS, JUDGE_POINTS, Party


def own_answers(writers: int) -> list[Fraction]:
    """The chance that exactly k writers are dealt their own answer back, for k from 0."""
    return [
        sum(Fraction((-1) ** j, factorial(j)) for j in range(writers - k + 1))
        / Fraction(factorial(k))
        for k in range(writers + 1)
    ]


def scores(rules: Party) -> dict[int, Fraction]:
    """The chance of each final score, if judges pick at random and no two answers are the same.

    The deal makes the chosen slip's authors independent, so the blanks that a player wins are
    binomial.
    """
    judged = rules.rounds // rules.players
    tries, wins = rules.blanks * (rules.rounds - judged), Fraction(1, rules.players - 1)
    return {
        JUDGE_POINTS * judged + AUTHOR_POINTS * k: comb(tries, k)
        * wins**k
        * (1 - wins) ** (tries - k)
        for k in range(tries + 1)
    }


def expected_score(rules: Party) -> Fraction:
    return sum((score * chance for score, chance in scores(rules).items()), Fraction())
