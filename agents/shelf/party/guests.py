"""Bots for a party game. Each has a taste, by which it judges and writes."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple

from cranium.agents.shelf.game import ShelfGame, Solution
from cranium.agents.shelf.party.sounds import words_in
from cranium.agents.shelf.party.words import COMPLAINTS, REMARKS, TOPICS
from cranium.agents.shelf.selfplay import play_in_python
from cranium.engine.shelf import Bot, Step
from cranium.engine.shelf.party.odds import expected_score, scores
from cranium.engine.shelf.party.rules import JUDGING, PICKING, WRITE, Answer, Party, State

DRAFTS = 4  # that a bot writes, before it hands in its favourite
FLATTERING_DRAFTS = 12


def _mentions(topic: str, words: list[str]) -> list[str]:
    def forms(word: str) -> set[str]:
        return {re.sub(*end, word) for end in (("'?s$", ""), ("es$", ""), ("ies$", "y"))} | {word}

    return [word for word in words if TOPICS[topic] & forms(word)]


def _alliterating(words: list[str]) -> list[str]:
    alike = max(([w for w in words if w[0] == word[0]] for word in words), key=len, default=[])
    return alike if len(alike) > 1 else []


class Taste(NamedTuple):
    noticed: Callable[[list[str]], list[str]]  # among an answer's words
    mark: Callable[[list[str]], int] = len  # for those


def _letters(words: list[str]) -> int:
    return sum(map(len, words))


TASTES = {
    "food": Taste(partial(_mentions, "food")),
    "animals": Taste(partial(_mentions, "animals")),
    "long words": Taste(lambda words: sorted(words, key=len)[-1:], _letters),
    "alliteration": Taste(_alliterating),
    "brevity": Taste(list, lambda words: -_letters(words)),
}


@lru_cache(maxsize=65_536)
def liking(taste: str, text: str) -> int:
    return TASTES[taste].mark(TASTES[taste].noticed(words_in(text))) if taste else 0


def likely_tastes(state: State, judge: int) -> list[str]:
    """Those that best explain what this judge has chosen so far."""
    surprises = dict.fromkeys(TASTES, 1.0)
    for verdict in (each for each in state.verdicts if each.judge == judge):
        for taste in TASTES:
            marks = [liking(taste, " ".join(slip.answer)) for slip in verdict.slips]
            fits = liking(taste, " ".join(verdict.chosen)) == max(marks)
            surprises[taste] *= fits / marks.count(max(marks))
    return [taste for taste, chance in surprises.items() if chance == max(surprises.values())]


@dataclass(frozen=True)
class Guest(Bot):
    taste: str = ""
    flatters: bool = False

    @abstractmethod
    def draft(self, rules: Any, state: State, random: Random) -> str:
        """Words that fit the blank."""

    def choose(self, rules: Party, state: State, seat: int, luck: int) -> Step:
        random, taste = Random(luck), self.taste
        if state.phase == PICKING:
            return Step(seat, random.choice(rules.moves(state, seat)))
        if state.phase == JUDGING:
            marks = [(liking(taste, " ".join(answer)), random.random()) for answer in state.ballot]
            return Step(seat, marks.index(max(marks)))
        if self.flatters:
            taste = random.choice(likely_tastes(state, rules.judge(state)))
        count = FLATTERING_DRAFTS if self.flatters else DRAFTS if taste else 1
        drafts = [self.draft(rules, state, random) for _ in range(count)]
        return Step(seat, WRITE, words=max(drafts, key=partial(liking, taste)))

    def remark(self, chosen: Answer, number: int) -> str:
        """What it says of its choice in round `number`, which hints at its taste."""
        if not self.taste:
            return "I shut my eyes and pointed."
        if not (noticed := TASTES[self.taste].noticed(words_in(" ".join(chosen)))):
            return str(COMPLAINTS.get(self.taste, "I am lost for words."))
        remarks = REMARKS[self.taste]
        remark: str = remarks[number % len(remarks)].format(", ".join(dict.fromkeys(noticed)))
        return re.sub(r"\w", lambda first: first[0].upper(), remark, count=1)


def company(guest: type[Guest]) -> Sequence[Guest]:
    """They hint at their tastes, which are for a player to find out."""
    return (
        guest("random", "Has no taste at all, and judges by luck."),
        guest("chef", "Came straight from work, and has not had lunch.", "food"),
        guest("vet", "Is covered in hair, and none of it is human.", "animals"),
        guest("professor", "Is indubitably, incorrigibly sesquipedalian.", "long words"),
        guest("poet", "Prefers perfectly polished, pleasantly patterned phrases.", "alliteration"),
        guest(
            "charmer", "Learns what each judge likes, and writes it. Easily bored.", "brevity", True
        ),
    )


class PartyGame(ShelfGame):
    usual = "random"
    inexact = "it depends on every word that they might write"

    def solve(self, rules: Party, *_: Any) -> Solution:
        chances, mean = scores(rules), float(expected_score(rules))
        return Solution(
            None,
            f"If judges pick at random, each of {rules.players} players expects {mean:g} points "
            f"from {rules.rounds} rounds.",
            {"score": list(chances), "chance": list(map(float, chances.values()))},
            {"rounds": rules.rounds, "expected_score": mean},
        )

    def play_out(self, *run: Any) -> None:
        play_in_python(*run)
