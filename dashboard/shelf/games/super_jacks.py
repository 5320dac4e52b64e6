"""Super Jacks on the page."""

from functools import cache
from typing import Any

from cranium.agents.shelf.super_jacks import GAME
from cranium.dashboard.components.layout import note, table_html, team_html
from cranium.dashboard.shelf.figures import Figure, bar
from cranium.dashboard.shelf.look import Look, Moment
from cranium.dashboard.words import counted
from cranium.engine.shelf import Step
from cranium.engine.shelf.super_jacks.chain import Skill, clearing, odds
from cranium.engine.shelf.super_jacks.rules import (
    BOUNCE,
    CATCH,
    CATCH_FROM,
    JACKS,
    LEVELS,
    MISS,
    SuperJacks,
)


def _chain(skill: Skill, level: int) -> str:
    """The levels in a row, with the chance of each step up."""
    links = "".join(
        f"<li{' aria-current=step' * (n == level)}><b>{n}</b><span>{clearing(skill, n):.0%}</span>"
        for n in range(1, LEVELS + 1)
    )
    return f'<ol class="chain">{links}<li{" aria-current=step" * (level > LEVELS)}><b>★</b></ol>'


@cache
def _edges() -> Figure:
    tables = [SuperJacks(players) for players in SuperJacks.settings()["players"].values]
    rows = []
    for bot in GAME.bots:
        firsts = [(odds([bot.skill] * t.seats, t.start())[0][0], 1 / t.seats) for t in tables]
        cells = (
            f'<b>{first:.1%}</b> <span class="note">+{100 * (first - fair):.1f}</span>'
            for first, fair in firsts
        )
        rows.append([bot.name, *cells])
    return Figure(
        table_html(("All are", *(f"{t.seats} players" for t in tables)), rows)
        + note(
            "The first player’s exact chance among equals, and the points by which it beats a fair "
            "share. The better everyone is, the more it pays to go first."
        )
    )


class JacksLook(Look):
    rules = (
        "Toss the ball, grab your jacks, and catch the ball after its bounce, while it glows.",
        "At level 1 grab one jack a toss, at level 2 two, and so on. Leftovers go in a last sweep.",
        "Pick up all ten to reach the next level. A miss ends your turn, and you repeat the level.",
        "The first to finish level 5 wins.",
    )
    assumed = (
        "There are 2 to 4 players, and the first seat goes first.",
        "Every turn starts with all ten jacks down, and clearing them ends it.",
        "A bot has a fixed chance for each size of handful. The figures are ours.",
        "Too many jacks, too few, or a catch too early or too late is a miss.",
    )
    keys = (
        "Tap Toss, then Grab or the jacks, then Catch while the ball glows. "
        "Or press Space to toss and to catch, and G to grab."
    )
    opponent = "steady"
    position_title = "The chain of levels"
    study_title = "The first player’s edge"

    def scene(self, now: Moment) -> dict[str, Any]:
        rules, state, before = now.rules, now.state, now.before
        return {
            "jacks": JACKS,
            "top": LEVELS,
            "levels": state.levels[: rules.seats].tolist(),
            "turn": int(state.turn),
            "turns": int(state.turns),
            "down": int(state.down),
            "wanted": rules.wanted(state),
            "tried": rules.wanted(before),
            "flight": {"ms": rules.flight, "bounce": BOUNCE, "catch": CATCH_FROM},
        }

    def read(self, now: Moment, seat: int, sent: Any) -> tuple[Step, str]:
        fault = now.rules.fault(now.state, sent.grabbed, sent.ms)
        return (Step(seat, MISS), f"{fault.capitalize()}!") if fault else (Step(seat, CATCH), "")

    def tell(self, now: Moment, step: Step) -> str:
        name, level = now.names[step.seat], now.before.levels[step.seat]
        if step.move == MISS:
            return f"{name} missed at level {level}."
        if now.state.levels[step.seat] > level:
            return f"{name} cleared level {level}!"
        jacks = counted(now.rules.wanted(now.before), "jack")
        return f"{name} picked up {jacks}: {now.state.down} to go."

    def position(self, now: Moment) -> str:
        bots: list[Any] = [bot or GAME.bot(GAME.usual) for bot in now.bots]
        wins, turns = odds([bot.skill for bot in bots], now.state)
        levels = now.state.levels.tolist()
        seats = "".join(
            f'<div style="--colour: var(--team-{seat})"><p class="heading"><span>'
            f"{team_html(seat, now.names[seat])}</span><span>wins <b>{wins[seat]:.1%}</b>"
            f"{bar(wins[seat], seat)}</span></p>{_chain(bot.skill, levels[seat])}</div>"
            for seat, bot in enumerate(bots)
        )
        stand_in = f" A person is assumed to toss as {GAME.usual} does." * bool(now.people)
        return seats + note(
            "Each arrow is the chance of clearing that level in one turn; otherwise the player "
            f"stays. Exact, with {turns:.1f} more turns expected.{stand_in}"
        )

    def study(self, now: Moment) -> Figure:
        return _edges()


LOOK = JacksLook()
