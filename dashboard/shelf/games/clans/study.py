"""The designer's view of Crystal Clans: its cards, and how evenly they are matched."""

from threading import Event

from cranium.agents.shelf.crystal_clans.balance import Balance, balance
from cranium.dashboard.components.layout import note, table_html
from cranium.dashboard.jobs import Tell
from cranium.dashboard.shelf.figures import Figure, interval
from cranium.dashboard.shelf.games.clans.words import effect
from cranium.dashboard.words import counted
from cranium.engine.estimate import Estimate
from cranium.engine.shelf.crystal_clans import cards as c

ROUNDS = {"greedy": 5000, "master": 150, "random": 5000}
FAIR = 0.42, 0.58
_SCALE = 0.25, 0.75


def survey(bot: str, seed: int, tell: Tell, cancel: Event) -> Figure:
    def show(so_far: Balance) -> None:
        tell(so_far.rounds / so_far.planned, _figure(so_far, bot, seed))

    found = balance(bot, ROUNDS[bot], seed=seed, threads=1, progress=show, cancel=cancel)
    return _figure(found, bot, seed)


def decks() -> Figure:
    heads = "Unit", "cost", "attack", "defence", "activate", "battle card"
    tables = (table_html(heads, map(_unit, clan.units), f"{clan.name}’s cards") for clan in c.CLANS)
    copies = f"A deck has its first {c.HEROES} units once, and the others {c.COPIES} times."
    return Figure("".join(tables) + note(copies))


def _unit(unit: c.Unit) -> list[str]:
    ability = c.ABILITIES.get(unit.ability, "").partition(":")[0]
    numbers = unit.summon, unit.attack, unit.defence, unit.activation
    battle = f"{c.STYLES[unit.style]}: {effect(unit.strong)}, or {effect(unit.weak)}"
    return [f"{unit.name}{note(ability)}", *map(str, numbers), battle]


def _figure(found: Balance, bot: str, seed: int) -> Figure:
    rates = {f"{one} beats {other}": rate for (one, other), rate in found.pairings.items()}
    rates["First player wins"] = found.first_player
    low, high = FAIR
    return Figure(
        table_html(
            (f"{counted(2 * found.rounds, 'game')} a pairing", "won, 95% interval", "fair"),
            ([name, interval(rate), _gauge(rate)] for name, rate in rates.items()),
        )
        + note(
            f"{bot.capitalize()} plays both sides, and each clan goes first in half of the games. "
            f"We tuned the cards to put every pairing in the green band, {low:.0%} to {high:.0%}, "
            f"under greedy and master. Master’s games take about ten minutes. Seed\u00a0{seed}."
        )
    )


def _gauge(rate: Estimate) -> str:
    """The interval as a line, over the band that counts as fair."""
    left, right, low, high = (
        f"{100 * min(max((share - _SCALE[0]) / (_SCALE[1] - _SCALE[0]), 0), 1):.1f}"
        for share in (*FAIR, rate.low, rate.high)
    )
    return (
        '<svg class="gauge" viewBox="-3 0 106 14" aria-hidden="true">'
        f'<path d="M0 7H100"/><path class="fair" d="M{left} 7H{right}"/>'
        f'<path class="found" d="M{low} 7H{high}"/></svg>'
    )
