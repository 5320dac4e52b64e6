"""The face of a card: all that the browser may know of it now, for `card.js` to draw."""

from functools import lru_cache
from hashlib import blake2s
from operator import eq
from random import Random
from typing import Any

from cranium.dashboard.cards import shows
from cranium.dashboard.cards.attempts import Attempt, backwards, can_overrule, options
from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.judge import letters

CLUE_SECONDS = 7


def view(card: Card, attempt: Attempt, elapsed: float = 0) -> dict[str, Any]:
    """What may be seen `elapsed` seconds into the card. Once it is over, that has `reveal`."""
    activity = card.activity
    face: dict[str, Any] = {
        "key": blake2s(f"{attempt.seed} {card.id}".encode(), digest_size=6).hexdigest(),
        "activity": activity.key,
        "label": activity.label,
        "character": int(activity.character),
        "instructions": card.instructions,
        "form": activity.form,
        "tries": card.tries,
        "prompt": card.prompt,
        "said": list(attempt.said),
        "result": attempt.result,
        "can_overrule": can_overrule(card, attempt),
    }
    random = Random(f"face {attempt.seed} {card.id}")
    if card.art is not None:
        face["show"] = _show(card, attempt.seed)
    if card.clues:
        face |= _clues(card, attempt, elapsed)
    if activity.form == "choose":
        face |= {"options": _options(card, random), "pick": len(card.answers)}
    if activity.form == "spell":
        face |= _spelling(card, attempt)
    if activity.key == "zelpuz":
        face["letters"] = card.anagram or _scramble(card, random)
    if attempt.result != "open":
        face["reveal"] = {
            "answers": list(card.answers),
            "why": card.why,
            "overruled": attempt.overruled,
            "score": attempt.score,
        }
    return face


@lru_cache(maxsize=64)
def _show(card: Card, seed: int) -> dict[str, Any]:
    return shows.show(card.activity.key, card.art, seed, card.level)


def _clues(card: Card, attempt: Attempt, elapsed: float) -> dict[str, Any]:
    """A clue comes every few seconds. A guess brings none, or junk would buy the last."""
    clues, due = card.clues, 1 + int(max(elapsed, 0) // CLUE_SECONDS)
    if attempt.result != "open":
        due = len(clues)
    elif card.level == "expert" and card.activity.key == "starstruck":
        clues = clues[:-1]  # the last all but names the figure
    return {"clues": list(clues[:due]), "clues_to_come": len(clues[due:])}


def _options(card: Card, random: Random) -> list[str]:
    listed = list(options(card))
    return random.sample(listed, len(listed)) if card.wrong else listed


def _spelling(card: Card, attempt: Attempt) -> dict[str, Any]:
    word = backwards(card)
    if not attempt.said:
        return {"word": card.answer, "length": len(word), "spelt": ""}
    mine = attempt.said[1:]
    good = sum(map(eq, mine, word[::2]))
    return {"length": len(word), "spelt": word[: 2 * good] + "".join(mine[good:])}


def _scramble(card: Card, random: Random) -> str:
    """Of a few shuffles, one that is no answer and leaves the fewest letters side by side."""
    word = letters(card.answer)
    answers = {word, *map(letters, card.also)}
    shuffles = ["".join(random.sample(word, len(word))) for _ in range(8)]

    def gives_away(shuffle: str) -> tuple[bool, int]:
        return shuffle in answers, sum(shuffle[i : i + 2] in word for i in range(len(word) - 1))

    return min([*shuffles, word[1:] + word[0]], key=gives_away)
