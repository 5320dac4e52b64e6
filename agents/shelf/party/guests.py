"""Bots for a party game. Each has a taste, by which it judges and writes."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any

from cranium.agents.shelf.game import ShelfGame, Solution
from cranium.agents.shelf.party.sounds import words_in
from cranium.agents.shelf.party.words import TOPICS
from cranium.agents.shelf.selfplay import play_in_python
from cranium.engine.shelf import Bot, Step
from cranium.engine.shelf.party.odds import expected_score, scores
from cranium.engine.shelf.party.rules import JUDGING, PICKING, WRITE, Party, State

DRAFTS = 4  # that a bot writes, before it hands in its favourite


def _mentions(topic: str, words: list[str]) -> int:
    forms = ({w, w.removesuffix("s"), w.removesuffix("es"), f"{w[:-3]}y"} for w in words)
    return sum(not TOPICS[topic].isdisjoint(each) for each in forms)


TASTES: dict[str, Callable[[list[str]], int]] = {
    "food": partial(_mentions, "food"),
    "animals": partial(_mentions, "animals"),
    "long words": lambda words: max(map(len, words), default=0),
    "alliteration": lambda words: max(Counter(word[0] for word in words).values(), default=0),
    "brevity": lambda words: -sum(map(len, words)),
}


@lru_cache(maxsize=65_536)
def liking(taste: str, text: str) -> int:
    return TASTES[taste](words_in(text)) if taste else 0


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
        drafts = [self.draft(rules, state, random) for _ in range(DRAFTS if taste else 1)]
        return Step(seat, WRITE, words=max(drafts, key=partial(liking, taste)))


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
