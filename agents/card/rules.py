"""A strategy card's rules: what a player can see at a glance, and the words for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from cranium.engine import checks
from cranium.engine.arrays import Ints
from cranium.engine.errors import BotError, nearest, shown
from cranium.engine.jit import shared
from cranium.engine.parts import Board
from cranium.engine.rules import (
    CENTRAL,
    MAX_SPACES,
    OPTIONS,
    PLANET,
    STAY_CHOICE,
    Character,
    OnPlanet,
)

SECTIONS = {
    "wild": "Wild spin on an ordinary space",
    "rally": "Wild spin on a Planet",
    "stay": "You win a Club card while on a Planet",
    "finale": "Finale",
}
FEATURES = ("lights", "to_stop", "space", "cards", "lead", "rival_cards")
RIVAL_FEATURES = FEATURES[-2:]
FAR = MAX_SPACES  # no feature is beyond this, either way

Bounds = tuple[int | None, int | None]

_WORDS = {
    "lights": "the timer shows {} red light{}",
    "to_stop": "the next Planet or Central is {} space{} away",
    "space": "you are {} space{} from START",
    "cards": "you hold {} Finale card{}",
    "rival_cards": "the leading rival holds {} Finale card{}",
}
_OPTIONS = {option.key: option for option in OPTIONS}


@shared
def section_of(kind: int, ground: int) -> int:
    """An index into `SECTIONS`."""
    if kind == STAY_CHOICE:
        return 2
    return 3 if ground == CENTRAL else int(ground == PLANET)


def progress_on(board: Board) -> list[int]:
    """How far each place has got: its space, or in Central `spaces` plus the cards held."""
    return [min(p, board.spaces) + len(board.cards(p)) for p in range(board.won + 1)]


@shared
def features(
    places: Sequence[int], me: int, lights: int, progress: Ints, stops: Ints, spaces: int
) -> tuple[int, ...]:
    """In the order of `FEATURES`."""
    rival, place = 0, places[me]
    for seat in range(len(places)):
        if seat != me:
            rival = max(rival, progress[places[seat]])
    space, to_stop = min(place, spaces), stops[place] - place
    cards, lead = progress[place] - space, space - min(rival, spaces)
    return lights + 0, to_stop, space, cards, lead, max(rival - spaces, 0)


@dataclass(frozen=True, init=False, repr=False)
class Rule:
    """In this `section`, if every feature is within its bounds, take the first legal of `picks`.

    `Rule("wild", "creative_cat", lights=(None, 2))` picks Creative Cat at two lights or fewer.
    """

    section: str
    picks: tuple[str, ...]
    when: tuple[tuple[str, Bounds], ...]

    def __init__(self, section: str, *picks: str, **when: Bounds) -> None:
        if section not in SECTIONS:
            raise BotError(f"rule: no section is {shown(section)}; {nearest(section, SECTIONS)}")
        known = [option.key for option in (OnPlanet if section == "stay" else Character)]
        needed = len(known) if section == "finale" else 1
        if len(picks) != needed or len(set(picks) & set(known)) != needed:
            raise BotError(f"rule: a {section} rule names {needed} of {', '.join(known)}")
        for feature, bounds in checks.table("rule", when, FEATURES, error=BotError).items():
            if len(checks.listed(feature, bounds, BotError)) != 2:
                raise BotError(f"{feature}: expected (lowest, highest), not {shown(bounds)}")
            for bound in bounds:
                checks.whole(feature, 0 if bound is None else bound, -FAR, FAR, BotError)
        ordered = tuple((feature, tuple(when[feature])) for feature in FEATURES if feature in when)
        vars(self).update(section=section, picks=picks, when=ordered)

    @property
    def options(self) -> list[int]:
        return [int(_OPTIONS[pick]) for pick in self.picks]

    @property
    def bounds(self) -> list[tuple[int, int]]:
        """For every feature."""
        given = (dict(self.when).get(feature, (None, None)) for feature in FEATURES)
        return [(-FAR if lo is None else lo, FAR if hi is None else hi) for lo, hi in given]

    def sentence(self, after_others: bool = False) -> str:
        labels = ", ".join(_OPTIONS[pick].label for pick in self.picks)
        actions = {"stay": labels.lower(), "finale": f"take the first that you lack of {labels}"}
        action = actions.get(self.section, f"pick {labels}")
        if not self.when:
            return f"{'Otherwise' if after_others else 'Always'} {action}."
        return f"If {' and '.join(_condition(name, *b) for name, b in self.when)}, {action}."

    def __repr__(self) -> str:
        names = [repr(name) for name in (self.section, *self.picks)]
        return f"Rule({', '.join([*names, *(f'{name}={b}' for name, b in self.when)])})"


def _condition(feature: str, low: int | None, high: int | None) -> str:
    if feature == "lead":
        return _lead(low, high)
    least = 1 if feature in ("lights", "to_stop") else 0
    low = high if high == least else low
    return _WORDS[feature].format(_span(low, high), "s" * ((low if high is None else high) != 1))


def _span(low: int | None, high: int | None) -> str:
    if high is None:
        return f"at least {low or 0}"
    if low is None:
        return f"at most {high}"
    return str(low) if low == high else f"{low} to {high}"


def _spaces(count: int) -> str:
    return "space" if abs(count) == 1 else "spaces"


def _lead(low: int | None, high: int | None) -> str:
    if low is not None and low > 0:
        return f"you lead by {_span(low, high)} {_spaces(high or low)}"
    if high is not None and high < 0:
        return f"you trail by {_span(-high, low and -low)} {_spaces(low or high)}"
    limits = (None if low is None else -low, "trail", "behind"), (high, "lead", "ahead")
    parts = [
        f"you {verb} by no more than {limit} {_spaces(limit)}" if limit else f"you are not {side}"
        for limit, verb, side in limits
        if limit is not None
    ]
    return " and ".join(parts) or "you are anywhere"
