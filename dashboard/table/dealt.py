"""The cards in play at a table, where people perform them and judge them."""

from typing import Literal, NamedTuple

from msgspec import Struct

from cranium.dashboard import cards
from cranium.dashboard.cards import Attempt, Card, attempts, our_box, shows
from cranium.dashboard.rooms import Parts


class Way(NamedTuple):
    """How people play an activity."""

    kind: Literal["perform", "say", "choose", "compare"]
    instructions: str
    pad: Literal["pen", "blind", "clay"] | None = None


_WAYS = {
    "cloodle": Way("perform", "One of you draws it, with no letters, numbers or talking.", "pen"),
    "sensosketch": Way("perform", "One of you draws it, and cannot see the drawing.", "blind"),
    "sculptorades": Way("perform", "One of you shapes it out of the clay, in silence.", "clay"),
    "humdinger": Way("perform", "One of you hums or whistles the tune, with no words."),
    "cameo": Way("perform", "One of you mimes it, with no sound and no props."),
    "sideshow": Way(
        "perform", "One of you acts it out by moving a teammate’s limbs. The puppet guesses too."
    ),
    "starstruck": Way("perform", "One of you talks and acts like them, but names nobody."),
    "team_gnilleps": Way(
        "perform", "One of you reads it out and checks. The rest spell it backwards, in turns."
    ),
    "zooma": Way("say", "The picture pulls back from a close-up. Call out what it is."),
    "zelpuz": Way("say", "Put all the letters in order, and call out what they spell."),
    "factoid": Way("say", "Agree on one answer, and say it aloud."),
    "mindmeld": Way(
        "compare", "Each of you notes three answers in secret. You win if two of you share one."
    ),
}


def way_of(card: Card) -> Way:
    return _WAYS.get(card.activity.key) or Way("choose", card.instructions)


class Go(Struct):
    """A team's go at one card."""

    id: str
    attempt: Attempt
    right: bool | None = None  # None until it has been judged

    @property
    def card(self) -> Card:
        card = our_box().get(self.id)
        assert card, "none of our cards ever leaves the box"
        return card

    @property
    def revealed(self) -> bool:
        return self.attempt.result != "open"

    def reveal(self, right: bool | None) -> None:
        self.attempt, self.right = cards.give_up(self.attempt), right

    def choose(self, text: str) -> None:
        self.attempt = cards.answer(self.card, self.attempt, text)
        self.right = self.attempt.result == "right" if self.revealed else None

    def face(self, performing: bool, elapsed: float | None) -> Parts:
        """What a device may be sent. `elapsed` is None while the clock waits."""
        card, way = self.card, way_of(self.card)
        face: Parts = {"label": card.activity.label, "activity": card.activity.key}
        if way.kind == "perform":
            face |= {"prompt": card.prompt, "secret": self._secret() if performing else None}
        elif elapsed is not None or self.revealed:
            asked = {"prompt": card.prompt}  # people have their own words for a Mindmeld
            face |= asked if way.kind == "compare" else cards.view(card, self.attempt, elapsed or 0)
        if self.revealed and way.kind != "compare":
            face["reveal"] = {"answers": card.answers, "why": card.why}
        return face | way._asdict() | {"revealed": self.revealed, "right": self.right}

    def _secret(self) -> Parts:
        card, key = self.card, self.card.activity.key
        return {
            "answer": card.answer,
            "also": card.also[:4],
            "ideas": card.clues,
            "backwards": attempts.backwards(card) if key == "team_gnilleps" else None,
            "tune": shows.show(key, card.art, 0) if card.activity.needs_hearing else None,
        }


class Dealt(Struct):
    """One card, or a Rally's three."""

    number: int  # no other deal of the game has it
    events: int  # how many the game had when it was dealt
    goes: list[Go]
    showing: int = 0
    performers: dict[int, str] = {}  # by team: the device that has been shown the answers
    first: int | None = None  # the people who won a Club card

    @property
    def performed(self) -> bool:
        return any(way_of(go.card).kind == "perform" for go in self.goes)

    @property
    def revealed(self) -> bool:
        return all(go.revealed for go in self.goes)

    @property
    def judged(self) -> bool:
        return all(go.right is not None for go in self.goes)

    def teams_of(self, device: str) -> list[int]:
        return sorted(team for team, holder in self.performers.items() if holder == device)

    def turn_over(self) -> None:
        """On to the next card that has no verdict, if the one on show has its own."""
        count = len(self.goes)
        onward = ((self.showing + step) % count for step in range(count))
        self.showing = next((n for n in onward if self.goes[n].right is None), self.showing)

    def time_out(self) -> None:
        """An answer may have been called out on the buzzer, so people judge the card on show."""
        for number, go in enumerate(self.goes):
            if not go.revealed:
                in_doubt = number == self.showing and way_of(go.card).kind != "choose"
                go.reveal(None if in_doubt else False)
        self.turn_over()
