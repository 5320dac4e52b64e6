"""Bots for Wacky Words, which fill a blank with its part of speech and its letter."""

from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from cranium.agents.shelf.game import Solution
from cranium.agents.shelf.party.guests import Guest, PartyGame, company
from cranium.agents.shelf.party.words import BLANKS, plural
from cranium.engine.shelf.party.odds import own_answers
from cranium.engine.shelf.party.rules import Party, State
from cranium.engine.shelf.wacky_words.rules import WackyWords

_NOUNS = ("{}", "adjective {}", "adjective {}", "{} after_noun")
SHAPES = {  # the word lists that a phrase is made from
    "noun": [shape.format("noun").split() for shape in _NOUNS],
    "plural": [shape.format("plural").split() for shape in _NOUNS],
    "adjective": [["adjective"], ["adjective"], ["adjective", "and", "adjective"]],
    "verb": [["verb"], ["verb", "after_verb"], ["verb", "after_verb"]],
}
_LISTS = BLANKS | {"plural": tuple(map(plural, BLANKS["noun"])), "and": ("and", "but")}


@cache
def _beginning(kind: str, letter: str) -> list[str]:
    return [word for word in _LISTS[kind] if word.startswith(letter.lower())]


class Storyteller(Guest):
    def draft(self, rules: WackyWords, state: State, random: Random) -> str:
        kind = rules.sentence(state.card, state.round).kinds[state.blank]
        first, *rest = random.choice(SHAPES[kind])
        words = [random.choice(_beginning(first, state.letter))]
        for name in rest:
            words.append(next(word for word in random.sample(_LISTS[name], 2) if word != words[0]))
        return " ".join(words)


class WackyWordsGame(PartyGame):
    title = "Wacky Words"
    teaches = (
        "Write half a joke in secret, and let a friend ruin the other half. "
        "Will the shuffle hand yours back?"
    )
    rules = WackyWords
    bots = company(Storyteller)

    def solve(self, rules: Party, *_: Any) -> Solution:
        scores, chances = super().solve(rules), list(map(float, own_answers(rules.players - 1)))
        return replace(
            scores,
            summary=f"In {chances[0]:.2%} of deals, none of the {rules.players - 1} writers gets "
            f"their own answer back. {scores.summary}",
            table={"own_answers_back": list(range(len(chances))), "chance": chances},
        )


GAME = WackyWordsGame()
