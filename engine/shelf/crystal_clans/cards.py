"""The four clans and the 15 crystals. After changing a number, look at the balance again."""

from typing import NamedTuple

import numpy as np

# A power is a bit. Each of the first 15 is also a crystal, and a unit's ability may be any of them.
(
    MIGHT, WARD, MUSTER, HASTE, PLENTY, THRIFT, MINING, RAID, CUNNING, TOLL, AMBUSH, INSIGHT,
    SIEGE, SLIP, BOUNTY, CHARGE, FLIGHT, ROOTS, PACK, RETURN,
) = (1 << bit for bit in range(20))  # fmt: skip

STYLES = "Strike", "Trick", "Guard"  # each beats the next, and the last beats the first
STRIKE, TRICK, GUARD = range(3)

# What a battle card does is one of these, plus its amount.
HIT, BLOCK, DRAW, REGAIN = EFFECTS = 0, 16, 32, 48
AMOUNT = 15

HEROES, COPIES, DECK = 3, 4, 27
STRIDE = 32  # a card is its clan times this, plus its place in the deck


class Crystal(NamedTuple):
    name: str
    cost: int
    power: str


class Unit(NamedTuple):
    name: str
    summon: int
    attack: int
    defence: int
    activation: int
    ability: int
    style: int
    strong: int
    weak: int


class Clan(NamedTuple):
    name: str
    about: str
    units: tuple[Unit, ...]  # the heroes first

    @property
    def deck(self) -> tuple[Unit, ...]:
        return self.units[:HEROES] + self.units[HEROES:] * COPIES


CRYSTALS = (
    Crystal("Ruby", 9, "Your squads have +1 attack."),
    Crystal("Onyx", 9, "Your top units have +1 defence."),
    Crystal("Topaz", 9, "Summoning costs you 1 less."),
    Crystal("Zircon", 9, "Activating costs you 1 less."),
    Crystal("Pearl", 7, "You replenish up to six cards."),
    Crystal("Opal", 8, "Replenishing costs you 1."),
    Crystal("Sapphire", 9, "Scoring costs you 2 less."),
    Crystal("Garnet", 7, "Your invasions discard 3 more cards."),
    Crystal("Amethyst", 8, "You win when battle styles tie."),
    Crystal("Jet", 9, "Scoring costs your rival 1 more."),
    Crystal("Emerald", 8, "Your squads have +2 attack when attacked."),
    Crystal("Citrine", 7, "Draw a card after each battle."),
    Crystal("Jade", 7, "Invading costs you 1."),
    Crystal("Moonstone", 7, "Your squads may leave a rival’s zone."),
    Crystal("Amber", 8, "Regain 1 initiative for each unit you destroy."),
)

ABILITIES = {
    CHARGE: "Charge: +2 attack in a battle that this squad starts.",
    RAID: "Raid: this squad’s invasions discard 3 more cards.",
    BOUNTY: "Plunder: regain 1 initiative for each unit that this squad destroys.",
    FLIGHT: "Flight: this squad may move two zones, over anything.",
    SLIP: "Slip: this squad may leave a rival’s zone.",
    ROOTS: "Roots: +2 defence in a crystal zone.",
    AMBUSH: "Spines: +2 attack when this squad is attacked.",
    MINING: "Mining: while it is in a crystal zone, scoring costs you 2 less.",
    PACK: "Swarm: +1 attack for each unit beneath it.",
    CUNNING: "Cunning: wins when battle styles tie.",
    RETURN: "Return: if destroyed, it goes back to your hand. It need not be on top.",
}

# Summon, attack, defence, activation; the ability; and the battle card.
CLANS = (
    Clan(
        "Cinder",
        "Foxes who hit first and hit hard, but cannot take a blow.",
        (
            Unit("Queen Scorch", 4, 5, 3, 1, CHARGE, STRIKE, HIT + 6, HIT + 2),
            Unit("Old Smoke", 3, 3, 3, 1, RAID, TRICK, REGAIN + 3, HIT + 1),
            Unit("Captain Flint", 3, 4, 4, 1, BOUNTY, GUARD, BLOCK + 4, HIT + 1),
            Unit("Spark", 1, 2, 1, 1, 0, STRIKE, HIT + 3, HIT + 1),
            Unit("Torch Runner", 1, 1, 2, 1, CHARGE, STRIKE, HIT + 2, HIT + 1),
            Unit("Ash Lancer", 2, 3, 2, 1, CHARGE, STRIKE, HIT + 3, HIT + 1),
            Unit("Soot Bandit", 2, 3, 2, 1, RAID, TRICK, HIT + 4, DRAW + 1),
            Unit("Kiln Keeper", 2, 2, 4, 1, BOUNTY, GUARD, BLOCK + 3, BLOCK + 1),
            Unit("Bonfire", 3, 5, 3, 2, 0, TRICK, REGAIN + 4, HIT + 1),
        ),
    ),
    Clan(
        "Gale",
        "Birds who fly to the crystals first, and slip away from a fight.",
        (
            Unit("Storm Regent", 4, 5, 4, 1, FLIGHT, STRIKE, HIT + 4, REGAIN + 1),
            Unit("Lady Zephyr", 3, 3, 4, 1, FLIGHT, TRICK, REGAIN + 4, REGAIN + 1),
            Unit("Sir Updraft", 3, 3, 4, 1, SLIP, GUARD, BLOCK + 5, BLOCK + 2),
            Unit("Fledgling", 1, 1, 2, 1, 0, TRICK, REGAIN + 2, DRAW + 1),
            Unit("Swift", 2, 2, 2, 1, FLIGHT, TRICK, REGAIN + 2, REGAIN + 1),
            Unit("Kite Archer", 2, 3, 2, 1, 0, STRIKE, HIT + 3, HIT + 1),
            Unit("Magpie", 2, 1, 3, 1, SLIP, TRICK, HIT + 2, REGAIN + 1),
            Unit("Cloud Warden", 2, 2, 3, 1, FLIGHT, GUARD, BLOCK + 4, BLOCK + 1),
            Unit("Thunderwing", 3, 4, 3, 1, FLIGHT, STRIKE, HIT + 3, HIT + 1),
        ),
    ),
    Clan(
        "Moss",
        "Tortoises who dig in, mine crystals cheaply, and are hard to shift.",
        (
            Unit("Elder Oak", 4, 4, 6, 2, ROOTS, GUARD, BLOCK + 6, BLOCK + 2),
            Unit("Mother Lode", 3, 3, 5, 2, MINING, TRICK, DRAW + 2, BLOCK + 1),
            Unit("Baron Bramble", 4, 4, 6, 2, AMBUSH, STRIKE, HIT + 4, HIT + 2),
            Unit("Sprout", 1, 1, 2, 1, 0, GUARD, BLOCK + 3, BLOCK + 1),
            Unit("Fern Sentry", 1, 1, 1, 1, ROOTS, GUARD, BLOCK + 4, HIT + 1),
            Unit("Thistleback", 2, 1, 3, 1, AMBUSH, STRIKE, HIT + 4, HIT + 1),
            Unit("Digger", 1, 1, 1, 1, MINING, TRICK, DRAW + 2, BLOCK + 1),
            Unit("Bog Knight", 3, 2, 5, 1, 0, GUARD, HIT + 3, BLOCK + 1),
            Unit("Boulder", 4, 4, 5, 2, ROOTS, STRIKE, HIT + 4, BLOCK + 1),
        ),
    ),
    Clan(
        "Dusk",
        "Moths who come cheap, fight in swarms, and keep coming back.",
        (
            Unit("Moon Empress", 3, 4, 4, 1, PACK, TRICK, HIT + 4, DRAW + 1),
            Unit("Count Velvet", 3, 4, 3, 1, CUNNING, STRIKE, HIT + 4, HIT + 1),
            Unit("Aunt Cocoon", 3, 3, 3, 1, RETURN, GUARD, BLOCK + 3, DRAW + 1),
            Unit("Flutter", 1, 1, 1, 1, RETURN, TRICK, HIT + 2, DRAW + 1),
            Unit("Wisp", 1, 1, 2, 1, PACK, STRIKE, HIT + 4, HIT + 1),
            Unit("Lamp Thief", 1, 2, 1, 1, CUNNING, TRICK, REGAIN + 2, HIT + 1),
            Unit("Silk Spinner", 2, 2, 3, 1, RETURN, GUARD, BLOCK + 2, BLOCK + 1),
            Unit("Night Piper", 2, 2, 2, 1, PACK, GUARD, BLOCK + 3, DRAW + 1),
            Unit("Hawk Moth", 2, 4, 2, 1, RETURN, STRIKE, HIT + 4, HIT + 1),
        ),
    ),
)


def unit(card: int) -> Unit:
    return CLANS[card // STRIDE].deck[card % STRIDE]


# The same numbers, for kernels: a row for each card, with these columns.
SUMMONING, ATTACK, DEFENCE, ACTIVATION, ABILITY, STYLE, STRONG, WEAK = range(8)
CARDS = np.array([clan.deck[n % DECK][1:] for clan in CLANS for n in range(STRIDE)], np.int64)
PRICES = np.array([crystal.cost for crystal in CRYSTALS], np.int64)
