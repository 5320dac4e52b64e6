"""The sixteen Turbo activities."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from cranium.engine import Character

CAT, HEAD, STAR, WORM = Character

Form = Literal["type", "choose", "spell"]


@dataclass(frozen=True)
class Activity:
    """`tries` is None where one may guess until the time runs out."""

    label: str
    character: Character
    instructions: str
    form: Form = "type"
    tries: int | None = None
    needs_hearing: bool = False
    picture: bool = False
    in_words: str = ""  # the instructions when the computer describes instead of showing

    @cached_property
    def key(self) -> str:
        """As files spell it: `odd_couple`."""
        return self.label.lower().replace(" ", "_")

    @property
    def races(self) -> bool:
        """Whether teams can race to shout the answer, as on a Club card."""
        return self.form == "type" and self.tries in (None, 1)


_ALL = (
    Activity(
        "Cloodle",
        CAT,
        "I draw, stroke by stroke. Guess what it is.",
        picture=True,
        in_words="I tell you each stroke that I draw. Guess what it is.",
    ),
    Activity(
        "Sensosketch",
        CAT,
        "I draw with my eyes shut. Guess what it is.",
        picture=True,
        in_words="My eyes are shut. I tell you what I feel, hear and smell. Guess what it is.",
    ),
    Activity(
        "Sculptorades",
        CAT,
        "I model it in clay. Guess what it is.",
        picture=True,
        in_words="I tell you how I shape the clay. Guess what it is.",
    ),
    Activity(
        "Zooma",
        CAT,
        "I start very close and pull back. Guess what it is.",
        picture=True,
        in_words="I tell you what I see as I pull back from a close-up. Guess what it is.",
    ),
    Activity("Factoid", HEAD, "Answer the question. You have one try.", tries=1),
    Activity("Selectaquest", HEAD, "Pick the right answer of the four.", "choose", 1),
    Activity("Polygraph", HEAD, "Is it true or false?", "choose", 1),
    Activity("Odd Couple", HEAD, "Pick the two of the five that do not belong.", "choose", 1),
    Activity("Humdinger", STAR, "I hum a tune. Name it.", needs_hearing=True),
    Activity("Cameo", STAR, "I act without a word. Guess my mime.", picture=True),
    Activity("Sideshow", STAR, "I move a puppet limb by limb. Guess its act.", picture=True),
    Activity("Starstruck", STAR, "I am famous in history or in a story. Who am I?"),
    Activity("Lexicon", WORM, "Pick the right meaning of the word.", "choose", 1),
    Activity("Zelpuz", WORM, "Rearrange all the letters to make one word."),
    Activity("Team Gnilleps", WORM, "We spell it backwards, a letter each, unseen.", "spell"),
    Activity("Mindmeld", WORM, "I have three likely answers in mind. Match one.", tries=3),
)

ACTIVITIES = {activity.key: activity for activity in _ALL}
