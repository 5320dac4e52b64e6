"""Bots for Cranium Dice. Each goes for one card at a time. Their speeds and skills are assumed."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache, cached_property
from typing import Any, cast

import numpy as np

from cranium.agents.shelf.game import ShelfGame, Solution
from cranium.agents.shelf.selfplay import simulate
from cranium.engine.arrays import Floats, Ints
from cranium.engine.errors import CraniumError, nearest, shown
from cranium.engine.estimate import Estimate, proportion
from cranium.engine.jit import kernel, shared
from cranium.engine.luck import game_key, word
from cranium.engine.shelf import CHANCE, Bot, Step
from cranium.engine.shelf.compiled import Record, below, clock, count, lowest, size
from cranium.engine.shelf.cranium_dice.box import (
    BEARERS,
    BLUE,
    BLUES,
    DICE,
    FACES,
    KIND_OF,
    KINDS,
    LEAST_TOTAL,
    NEEDS,
    NUMBER,
    NUMBERS,
    PICTURE,
    STUNT,
    TOTALS,
    WORD,
)
from cranium.engine.shelf.cranium_dice.odds import (
    HORIZON,
    number_chances,
    numbers_to_keep,
    picture_chance,
    pictures_to_keep,
)
from cranium.engine.shelf.cranium_dice.rules import (
    BACK,
    HIT,
    MISS,
    OVER,
    PLAYING,
    READY,
    ROLL,
    ROW,
    SPELL,
    STOP,
    CraniumDice,
    act,
    happen,
    is_open,
    leaders,
    outcomes,
    put,
)

# Nouns, verbs and adjectives. No word has a letter twice, so a set of letters says if it shows.
VOCABULARY = (
    "cat pig hat dog owl bun rat leg mop ant pie bed nose goat toe ear mud hen bus pet "
    "wig nut map log pen toad sofa bear soup lamb",
    "eat run sit dig hop nap beg hum sob win lie mop tap rub nod row bow dip sing spin "
    "hug fry ski sip pose moan leap sulk burp melt",
    "red sad hot wet big old mad tan icy dry shy fat bad dim raw sly new low pale rude "
    "lost bald sour mean neat damp pink cute slim tame",
)
_WORDS = [[list(map(FACES.index, each)) for each in words.split()] for words in VOCABULARY]
SPELLINGS = np.array([[[*faces, 0][:4] for faces in words] for words in _WORDS])
LETTER_SETS = np.array([[sum(1 << face for face in faces) for faces in words] for words in _WORDS])
DICE_FOR_A_WORD = 6  # with fewer, a bot does not try
ANY = -1  # no kind of card comes first
MOST_ROLLS = 6  # in the solver's table

ROLL_MS, PICK_MS, HITS, KNOWN, JUGGLES, EXACT, FIRST = range(7)


@cache
def _worths() -> Floats:
    """What a keep is worth, by total and blue dice: to a greedy bot, and then to the solver.

    The greedy one likes the greatest sum that is not over the total. Both are 0 for a total
    that so many dice cannot make.
    """
    chances = np.zeros((len(TOTALS), *(BLUES + 1,) * 4))
    for index, dice in np.ndindex(chances.shape[:2]):
        kept = slice(dice + 1)
        chances[index, dice, kept, kept, kept] = number_chances(TOTALS[index], dice, HORIZON)
    sums = np.tensordot(NUMBERS, np.indices(chances.shape[2:]), 1)
    possible = (chances > 0) & (sums <= np.reshape(TOTALS, (-1, 1, 1, 1, 1)))
    return np.stack([possible * (1.0 + sums), chances])


@shared
def _is_possible(state: Record, slot: int, loose: int, worths: Floats) -> bool:
    card, dice = state.row[slot], loose | state.on[slot]
    if KIND_OF[card] == NUMBER:
        return bool(worths[0, NEEDS[card, 0] - LEAST_TOTAL, size(dice & BLUE), 0, 0, 0])
    if KIND_OF[card] != PICTURE:
        return bool(size(dice) >= (DICE_FOR_A_WORD if KIND_OF[card] == WORD else NEEDS[card, 0]))
    found = True
    for face in NEEDS[card]:
        found &= BEARERS[face] & dice != 0
    return found


@shared
def _spell(state: Record, slot: int, known: int) -> int:
    """It begins a word only once all its letters show."""
    kind, dice, letters = NEEDS[state.row[slot], 0], state.loose | state.on[slot], 0
    for die in range(DICE):
        letters |= (dice >> die & 1) << state.faces[die]
    for turned in range(known):
        index = (turned + state.rolls) % known  # so that no word is a favourite
        if not LETTER_SETS[kind, index] & ~letters:
            if size(state.on[slot]) == size(LETTER_SETS[kind, index]):
                return SPELL + slot
            letter = SPELLINGS[kind, index, size(state.on[slot])]
            return put(slot, lowest(state.showing[letter] & state.loose))
    return ROLL


@shared
def _juggle(state: Record, slot: int, worths: Floats) -> int:
    """Saves a picture for another card from the roll, if this slot's card can spare the die."""
    for other in range(ROW):
        if is_open(state, other) and KIND_OF[state.row[other]] == PICTURE:
            for face in NEEDS[state.row[other]]:
                dice = state.showing[face] & state.loose
                wanted = dice and not state.showing[face] & state.on[other]
                if wanted and _is_possible(state, slot, state.loose ^ dice & -dice, worths):
                    return put(other, lowest(dice))
    return ROLL


@kernel
def _choose(state: Record, bot: Ints, worths: Floats, luck: int) -> tuple[int, int]:
    """A move, and the time on the timer when it is done."""
    if state.phase == READY:
        return ROLL, bot[ROLL_MS]
    slot, rank = 0, 0
    for other in range(ROW):
        if is_open(state, other) and _is_possible(state, other, state.loose, worths):
            liked = 2 if KIND_OF[state.row[other]] == bot[FIRST] else 1
            if liked > rank:
                slot, rank = other, liked
    if not rank:
        return STOP, state.spent + bot[PICK_MS]
    card, own = state.row[slot], state.on[slot]
    if KIND_OF[card] == STUNT:
        move = HIT if below(luck, 100) < bot[HITS] else MISS
        return move + slot, state.spent + 2 * bot[PICK_MS]
    if KIND_OF[card] == WORD:
        move = _spell(state, slot, bot[KNOWN])
    else:
        if KIND_OF[card] == PICTURE:
            keep = pictures_to_keep(state, slot)
        else:
            worth = worths[
                bot[EXACT], NEEDS[card, 0] - LEAST_TOTAL, size((state.loose | own) & BLUE)
            ]
            keep = numbers_to_keep(state, slot, worth)[0]
        move = put(slot, lowest(keep & ~own)) if keep & ~own else ROLL
        if own & ~keep:
            move = BACK + lowest(own & ~keep)
    if move == ROLL and bot[JUGGLES]:
        move = _juggle(state, slot, worths)
    return move, state.spent + bot[ROLL_MS if move == ROLL else PICK_MS]


@dataclass(frozen=True)
class Roller(Bot):
    roll: int = 3000  # ms, with a look at the dice
    pick: int = 1200  # ms; a try at a stunt takes twice as long
    hits: int = 85  # of 100 such tries
    known: int = 30  # words of each kind
    juggles: bool = False
    exact: bool = False
    first: int = ANY  # the kind of card that it goes for first; otherwise it goes from the left

    def described(self) -> "Roller":
        keeps = "what the solver says" if self.exact else "the biggest sum that fits"
        about = (
            f"Takes {self.roll / 1000:g} s to roll and {self.pick / 1000:g} s to pick, lands "
            f"{self.hits}% of tries, knows {self.known * len(VOCABULARY)} words, and keeps {keeps}."
        )
        return replace(self, about=about + " Picks up pictures for other cards too." * self.juggles)

    @cached_property
    def traits(self) -> Ints:
        return np.array(astuple(self)[2:], np.int64)  # all but its name and description

    def choose(self, rules: CraniumDice, state: Record, seat: int, luck: int) -> Step:
        return Step(seat, *_choose(state, self.traits, _worths(), luck))


@kernel
def _play(
    states: Record,
    bots: Ints,
    worths: Floats,
    timer: int,
    seed: int,
    games: tuple[int, int],
    tally: Ints,
    moved: Ints,
) -> None:
    for number in range(*games):
        key, draws = game_key(seed, number), 0
        states[1], moved[:] = states[0], 0
        state = states[1]
        while state.phase != OVER:
            if state.phase in (READY, PLAYING):
                seat = state.turn
                luck = word(key, clock(seat, moved[seat], draws))
                move, ms = _choose(state, bots[seat], worths, luck)
                act(state, timer, move, ms)
                moved[seat] += 1
            else:
                luck = word(key, clock(CHANCE, draws, draws))
                happen(state, len(bots), below(luck, outcomes(state)))
                draws += 1
        count(tally, leaders(state), state.turns)


class CraniumDiceGame(ShelfGame):
    title = "Cranium Dice"
    teaches = (
        "Grab 18 dice and beat the clock: spot, add, spell and stack! Which dice are worth keeping?"
    )
    rules = CraniumDice
    bots = (
        Roller("careless", roll=5000, pick=2000, hits=70, known=15).described(),
        Roller("steady", roll=4000, pick=1600, hits=78, known=22).described(),
        Roller("quick", juggles=True).described(),
        Roller("solver", juggles=True, exact=True).described(),
    )
    usual = "steady"
    inexact = "there are too many deals and rolls to count"

    def bot(self, name: str) -> Bot:
        """Also one that goes for a kind of card first, such as `solver/word`."""
        plain, slash, kind = name.partition("/")
        bot = super().bot(plain)
        if not slash:
            return bot
        if kind not in KINDS:
            raise CraniumError(f"there is no {shown(kind)} card; {nearest(kind, KINDS)}")
        about = f"As {plain}, but goes for {kind} cards first."
        return replace(cast(Roller, bot), name=name, about=about, first=KINDS.index(kind))

    def solve(self, *_: Any) -> Solution:
        rolls = range(1, MOST_ROLLS + 1)
        totals = {
            total: [float(number_chances(total, BLUES, n)[0, 0, 0]) for n in rolls]
            for total in TOTALS
        }
        pictures = [picture_chance([3] * 3, n) for n in rolls]  # each is on three dice
        table: dict[str, list[Any]] = {"rolls": list(rolls), "three_pictures": pictures}
        return Solution(
            None,
            "The chance of finishing a card within so many rolls, from all 18 dice and with the "
            "best keeps. Win rates have no exact answer: simulate them.",
            table | {f"total_{total}": totals[total] for total in (15, 25, 35)},
            {"totals": {str(total): chances for total, chances in totals.items()}},
        )

    def play_out(
        self, rules: Any, bots: Sequence[Roller], seed: int, games: range, tally: Ints, halt: Ints
    ) -> None:
        states, traits = np.repeat(rules.start(), 2), np.array([bot.traits for bot in bots])
        numbers, moved = (games.start, games.stop), np.zeros(len(bots), np.int64)
        _play(states, traits, _worths(), rules.timer, seed, numbers, tally, moved)


GAME = CraniumDiceGame()


def first_card(bot: str, kind: str, games: int, timer: int = 60, seed: int = 0) -> Estimate:
    """Its share of the wins if it goes for this kind first, against itself going from the left.

    It has each seat in half of the games.
    """
    seated, half = ([f"{bot}/{kind}", bot], [bot, f"{bot}/{kind}"]), games // 2
    wins = sum(
        simulate("cranium-dice", bots, half, seed=2 * seed + seat, threads=1, timer=timer).wins[
            seat
        ]
        for seat, bots in enumerate(seated)
    )
    return proportion(wins / (2 * half), 2 * half)
