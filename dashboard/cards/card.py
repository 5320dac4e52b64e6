"""One card, whatever its activity."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any, Literal

from cranium.dashboard.cards.activities import Activity

Level = Literal["kids", "normal", "expert"]
LEVELS: tuple[Level, ...] = ("kids", "normal", "expert")


@dataclass(frozen=True)
class Card:
    """A card holds its answer, so it stays on the server, and so does its `id`."""

    id: str
    activity: Activity
    subject: str  # what it is about, which no other card of its character is
    prompt: str  # the question, statement, topic, hint, or word to define
    answers: tuple[str, ...]  # one; two for Odd Couple; the computer's words for Mindmeld
    also: tuple[str, ...] = ()  # other answers that are right
    wrong: tuple[str, ...] = ()  # the other options
    clues: tuple[str, ...] = ()  # hardest first
    why: str = ""
    art: Any = field(default=None, compare=False, repr=False)
    deck: str = ""  # the name of the own deck that it came in
    level: Level = "normal"
    retired: bool = False  # no longer dealt, but a stored game may hold it
    anagram: str = ""  # the words that a Zelpuz shows, in place of a shuffle

    @classmethod
    def from_table(cls, activity: Activity, table: Mapping[str, Any], deck: str = "") -> "Card":
        """The id depends on the subject alone, so it survives rewording and reordering."""
        prompt = table.get("prompt", table.get("hint", ""))
        answers = (table["answer"],) if isinstance(table["answer"], str) else (*table["answer"],)
        about_prompt = activity.key in ("polygraph", "lexicon", "mindmeld")
        subject = table.get("subject", prompt if about_prompt else ", ".join(sorted(answers)))
        name = f"{deck}/{activity.key}/{subject.casefold()}"
        return cls(
            blake2s(name.encode(), digest_size=6).hexdigest(),
            activity,
            subject,
            prompt,
            answers,
            tuple(table.get("also", ())),
            tuple(table.get("wrong", ())),
            tuple(table.get("clues", ())),
            table.get("why", ""),
            table.get("art"),
            deck,
            table.get("level", "normal"),
            table.get("retired", False),
            table.get("anagram", ""),
        )

    @property
    def answer(self) -> str:
        return ", ".join(self.answers)

    @property
    def tries(self) -> int | None:
        return 1 if self.level == "expert" and self.activity.tries else self.activity.tries

    @property
    def instructions(self) -> str:
        if self.activity.key == "mindmeld":
            tries = "one try" if self.tries == 1 else "three tries"
            return f"{self.activity.instructions} You have {tries}."
        return self.activity.in_words if self.described else self.activity.instructions

    @property
    def described(self) -> bool:
        """Whether it is a picture activity put into words."""
        return self.activity.picture and self.art is None
