"""A report of a fit: rates with intervals, and calibration beside raw frequencies."""

from typing import TYPE_CHECKING, NamedTuple

from cranium.agents.skill import Fit
from cranium.dashboard.components.layout import badge_html, note, team_html
from cranium.dashboard.lab.reports.parts import Report, bar, grid, table, tiles
from cranium.dashboard.words import DECK_LABELS, counted
from cranium.engine import Character, Scenario
from cranium.engine.rules import DECKS, MAX_TEAMS

if TYPE_CHECKING:
    from cranium.agents.skill.calibration import Calibration

MOST_TEAMS = 12


class Fitted(NamedTuple):
    fit: Fit
    calibration: "Calibration | None" = None
    truth: Scenario | None = None  # if the log was played from known rates
    sample: bytes = b""  # that log


def fitted(result: Fitted) -> Report:
    found, tested, truth, _ = result
    teams = counted(len(found.teams), "team")
    summary = f"Rates for {teams}, from {found.log.races.total():,} activities."
    key = "Bars are 95% intervals, on a scale from 0 to 100%."
    if truth:
        rates = truth.rates[[truth.names.index(name) for name in found.teams]]
        held = ((found.low <= rates) & (rates <= found.high)).sum()
        summary += f" Their intervals hold {held} of the {rates.size} true rates."
        key += " A tick is the true rate behind this sample."
    notes = [
        key,
        "A Club rate is the chance of answering alone, so it is above the share of races won.",
        *found.notes,
    ]
    if len(found.teams) > MOST_TEAMS:
        notes.append(f"These are the first {MOST_TEAMS} teams; results.csv has them all.")
    above = "".join(_rates(found, team, truth) for team in range(len(found.teams))[:MOST_TEAMS])
    above += "".join(map(note, notes))
    if tested is None:
        return Report(summary, above)
    scores = tested.titled
    briers = {name: (f"{score.brier:.4f}", "Brier score") for name, score in scores.items()}
    rows = [
        (name, f"{band.forecast:.1%}", band.observed.percent(), f"{band.count:,}")
        for name, score in scores.items()
        for band in score.bands
    ]
    return Report(
        f"{summary} {tested.verdict}",
        f"{above}<h3>Do its forecasts come true?</h3>"
        + note(
            f"Each activity was held out once, in {tested.folds} folds. Lower scores are better."
        )
        + tiles(briers | {"The model’s advantage": tested.advantage.words()}),
        tested.chart(),
        table("Calibration", ["Forecaster", "Said", "Happened", "Forecasts"], rows),
    )


def _rates(found: Fit, team: int, truth: Scenario | None) -> str:
    name = found.teams[team]
    seat = truth.names.index(name) if truth else team % MAX_TEAMS

    def cell(deck: int, character: Character) -> str:
        rate, at = found.estimate(name, DECKS[deck], character), (team, deck, character)
        true = truth.rates[seat, deck, character] if truth else None
        return (
            f'<b>{rate.value:.0%}</b> <span class="note">{100 * rate.low:.0f}–{100 * rate.high:.0f}'
            f"</span> {bar(rate, mark=true)}"
            f'<span class="note">{found.successes[at]:,} of {found.attempts[at]:,}'
            f"{'' if true is None else f'; truly&nbsp;{true:.0%}'}</span>"
        )

    rows = [
        (f"{badge_html(c)} <span>{c.label}</span>", *(cell(deck, c) for deck in range(len(DECKS))))
        for c in Character
    ]
    rates = grid(f"Rates of {name}", "rates", ["Character", *DECK_LABELS], rows)
    return (
        f'<div style="--colour: var(--team-{seat})"><h3>{team_html(seat, name)}</h3>{rates}</div>'
    )
