"""The Lab's section of maps: the best wild character, and whether to move or stay."""

from collections.abc import Mapping
from contextlib import suppress
from html import escape
from typing import Any

from panel.viewable import Viewable, Viewer

from cranium.agents.seating import seat_of
from cranium.dashboard import typed
from cranium.dashboard.components.assets import read
from cranium.dashboard.components.field import Field
from cranium.dashboard.components.layout import (
    badge_html,
    card,
    markup,
    problems_html,
    stack,
    table_html,
)
from cranium.dashboard.components.query import link
from cranium.dashboard.components.toolbar import Toolbar
from cranium.dashboard.lab.maps import Comparison, Maps, Policy, Stretch, stretches
from cranium.dashboard.lab.state import Lab
from cranium.dashboard.setup import Setup
from cranium.dashboard.words import counted
from cranium.engine import Character, CraniumError
from cranium.engine.drawing.narration import describe_place
from cranium.engine.drawing.picture import board_svg
from cranium.engine.rules import MAX_LIGHTS, MAX_SPACES

_CSS = read("lab/maps.css")


def _preset(name: str) -> str:
    return f'<a href="{link("/lab", {"scenario": name})}">{name}</a>'


_KNOWN = (
    '<p class="note">With known rates, greedy (pick your best deck, always move) is usually close '
    "to perfect: over teams drawn from the default population, its median loss is 0.03 points. It "
    f"loses 5 points in {_preset('shouters')}, where a team that wins Club cards should pick a "
    f"Club-heavy deck. Staying on a Planet pays in {_preset('rally-specialists')}, but never for "
    "the Artists in artists-scholars. The hard problem is not knowing the rates.</p>"
)
_KEY = "".join(f"<span>{badge_html(c)}{c.label}</span>" for c in Character)


class MapsSection(Viewer):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._maps = lab, Maps()
        self._seat, self._lights, self._rivals = 0, 1, 0
        self._whose, self._where = (
            Toolbar(title, self._choose, lambda _: self._maps.cancel())
            for title in ("Whose choices", "Where they are made")
        )
        self._verdict, self._wild, self._stay = (markup("", _CSS) for _ in range(3))
        self._cards = stack(
            card("The best wild character", self._where, self._wild),
            card("Move or stay?", self._stay),
            gap="12px",
        )
        self._draw()
        self._maps.param.watch(self._draw, ["comparison", "waiting", "problem"])
        lab.follow(self._edited)

    def __panel__(self) -> Viewable:
        parts = self._whose, self._verdict, markup(_KNOWN)
        return stack(card("Is the obvious choice the best?", *parts), self._cards, gap="12px")

    def _edited(self, setup: Setup) -> None:
        self._seat = min(self._seat, len(setup.agents) - 1)
        self._maps.start(setup, self._seat)
        self._draw()

    def _choose(self, chosen: Mapping[str, Any]) -> None:
        setup = self._lab.setup
        with suppress(CraniumError):  # a control from before the latest edit
            if "team" in chosen and (seat := seat_of(setup.scenario, chosen["team"])) != self._seat:
                self._seat = seat
                self._edited(setup)
            self._lights = typed.whole("", str(chosen.get("lights", self._lights)), 1, MAX_LIGHTS)
            self._rivals = typed.whole("", str(chosen.get("rivals", self._rivals)), 0, MAX_SPACES)
        self._draw()

    def _draw(self, *_: object) -> None:
        maps, names = self._maps, self._lab.setup.scenario.names
        team = Field("team", "Team", names[min(self._seat, len(names) - 1)], names, "choice")
        self._whose.offer([team, *[Field("cancel", "Cancel", kind="button")] * bool(maps.waiting)])
        self._cards.visible = bool(maps.comparison)
        if not maps.comparison:
            waiting = f'<p role="status">{maps.waiting}</p>'
            self._verdict.object = problems_html([maps.problem]) if maps.problem else waiting
            return
        scenario = maps.comparison.best.scenario  # the editor may be ahead of it
        counts, spaces = range(1, len(scenario.timer.lights) + 1), scenario.board.spaces
        lights, rivals = min(self._lights, counts[-1]), min(self._rivals, spaces)
        self._where.offer(
            [
                Field("lights", "Lights", str(lights), list(map(str, counts)), "choice", 60),
                Field("rivals", "Rivals on space", str(rivals), ["0", str(spaces)], "range", 220),
            ]
        )
        self._verdict.object = _verdict_html(maps.comparison)
        self._wild.object = _wild_html(maps.comparison, lights, rivals)
        self._stay.object = _stay_html(maps.comparison.best)


def section(lab: Lab) -> Viewer:
    return MapsSection(lab)


def _verdict_html(comparison: Comparison) -> str:
    best, names = comparison.best, comparison.best.scenario.names
    rivals = [
        f"{name} as {solved}" if solved == agent else f"{name} assumed to choose as {solved}"
        for name, solved, agent in zip(names, comparison.agents, comparison.seated, strict=True)
    ]
    del rivals[best.seat]
    exact = "With" if comparison.assumes else "Exact, with"
    return (
        f'<p class="verdict">Perfect play is worth <b>{100 * comparison.gain:.2f} points</b> to '
        f"{escape(names[best.seat])}: {best.chance:.2%}, against {comparison.greedy.chance:.2%} "
        f'for greedy.</p><p class="note">{exact} {escape(", ".join(rivals))}.</p>'
    )


def _wild_html(comparison: Comparison, lights: int, rivals: int) -> str:
    board = comparison.best.scenario.board
    picks, obvious = (p.picks(lights, rivals) for p in (comparison.best, comparison.greedy))
    differ = sum(a != b for a, b in zip(picks, obvious, strict=True))
    rows = [
        (_span(run), Character(run.option).label) for run in stretches(range(board.spaces), picks)
    ]
    return (
        f"<p>With {counted(lights, 'light')} and the rivals at {describe_place(board, rivals)}, "
        f"the best pick differs from greedy’s on <b>{differ} of {board.spaces}</b> spaces. "
        f'A Planet shows the pick for its Rally.</p><div class="key">{_KEY}</div>'
        + board_svg(board, marks=picks)
        + table_html(["Spaces", "best pick"], rows, folded="The map as a table")
    )


def _stay_html(best: Policy) -> str:
    scenario = best.scenario
    planets = scenario.board.planets
    if not any(scenario.cards.club_share) or len(planets) in (0, scenario.board.spaces):
        return "<p>This choice never comes up here: it needs a Planet and a Club card.</p>"
    counts = range(1, len(scenario.timer.lights) + 1)
    cases = {(planet, n): best.stays(planet, n) for planet in planets for n in counts}
    pays = sum(any(run.option for run in runs) for runs in cases.values())
    rows = "".join(
        f'<tr><th scope="row">Planet {planet}, {counted(lights, "light")}<td><div>'
        + "".join(
            f'<span class="{"stay" if run.option else "move"}" '
            f'style="flex: {run.last + 1 - run.first}">{"Stay" if run.option else "Move"} '
            f"{_span(run)}</span>"
            for run in runs
        )
        + "</div>"
        for (planet, lights), runs in cases.items()
    )
    verdict = f"can pay in {pays} of these {len(cases)} cases" if pays else "never pays here"
    return (
        "<p>A team on a Planet that wins a Club card may stay for another Rally. Staying "
        f'<b>{verdict}</b>.</p><p class="note">Each bar runs along the spaces on which the rivals '
        f'may stand, when the next team draws the card.</p><table class="stays">{rows}</table>'
    )


def _span(run: Stretch) -> str:
    return f"{run.first}–{run.last}" if run.last > run.first else str(run.first)
