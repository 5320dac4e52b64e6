"""A report of each experiment, finished or not."""

from html import escape

from cranium.agents import Estimate
from cranium.agents.lab import Comparison, Curves, Sweep, Tournament, Tuning
from cranium.dashboard.components.layout import note
from cranium.dashboard.lab.reports.parts import (
    Report,
    bar,
    grid,
    percent,
    points,
    share,
    stacked,
    table,
    tiles,
)


def comparison(result: Comparison) -> Report:
    if not result.games:
        return Report("No games yet.")
    if result.unfinished == 2 * result.games:
        return Report(result.summary)
    rates = zip(result.agents, result.win_rates, strict=True)
    figures = {f"{name} wins": share(rate) for name, rate in rates}
    if saves := result.pairing_saves:
        figures["Without the same luck it would need"] = f"{saves:,.1f}×", "the games"
    if result.unfinished:
        figures["Unfinished"] = f"{result.unfinished:,}", f"of {2 * result.games:,} games"
    told = "yes" if result.better or result.done < 1 else "no: too many games are unfinished"
    rows = [(f"{n:,}", gap.points(), "no" if 0 in gap else told) for n, gap in result.history]
    return Report(
        result.summary,
        tiles(figures),
        result.chart(),
        note(
            "Both agents meet the same luck. The test looks each time the games double, and stops "
            "once the band clears the line; the band is 95% wherever it stops."
        )
        + table("Look by look", ["Games each", "Difference", "Can it tell?"], rows),
    )


def tournament(result: Tournament) -> Report:
    if not any(wins.any() for wins in result.wins):
        return Report(result.summary)
    names, ratings = list(map(escape, result.agents)), result.ratings
    played = result.seatings[: len(result.wins)].tolist()
    met = {(one, other) for one, other in result.met if one != other}
    order = sorted({at for at, _ in met}, key=lambda at: -ratings[at].value)
    reach = 1.05 * max(1, *(max(-rating.low, rating.high) for rating in ratings))
    ladder = [
        (
            names[at],
            bar(ratings[at], -reach, reach, 0),
            stacked(ratings[at].words()),
            stacked(share(result.win_rates[at])),
        )
        for at in order
    ]
    boldest = max(0.01, *(result.matrix[row][column].value - 0.5 for row, column in met))
    matrix = [
        (names[at], *(_shaded(result.matrix[at][k], boldest) * ((at, k) in met) for k in order))
        for at in order
    ]
    labels = result.agents
    seatings = [
        (
            at,
            *(
                f"{labels[a]} as {team}: {won:,}"
                for a, team, won in zip(seats, match.scenario.names, wins.sum(axis=0), strict=True)
            ),
            *[f"{result.games - wins.sum():,}"] * bool(result.unfinished),
        )
        for at, (seats, match, wins) in enumerate(
            zip(played, result.tables, result.wins, strict=False)
        )
    ]
    heads = ["Match", *(f"Seat {seat + 1}" for seat in range(len(played[0])))]
    heads += ["Unfinished"] * bool(result.unfinished)
    unfair = " Until all seatings are played, some have had better seats." * (result.done < 1)
    return Report(
        result.summary,
        grid("Ratings", "ladder", ["Agent", "Against the average", "Rating", "Wins"], ladder)
        + note(f"With two at a table, 7 rating points are about a point of win chance.{unfair}"),
        below="<h3>Head to head</h3>"
        + grid("Head to head", "matrix", ["Agent", *(names[at] for at in order)], matrix)
        + note("The row’s share of the games that the row or the column won, with both seated.")
        + table("Wins at each seating", heads, seatings),
    )


def sweep(result: Sweep) -> Report:
    plan, found = result.grid, result.points
    if not found:
        return Report(result.summary)
    rows = [
        (
            *(at, *(f"{value:g}" for value in plan.values(at).values())),
            percent(point.win),
            *([points(point.edge)] if point.edge else []),
            "yes" if point.exact else "no",
            *[f"{point.unfinished:,}"] * bool(result.unfinished),
        )
        for at, point in enumerate(found)
    ]
    heads = ["Match", *plan.axes, "Wins", *["Edge"] * bool(plan.versus), "Exact"]
    heads += ["Unfinished"] * bool(result.unfinished)
    return Report(result.summary, "", result.chart(), table("Scenario by scenario", heads, rows))


def tuning(result: Tuning) -> Report:
    if not result.trials or (result.winner.unfinished and not result.winner.win.value):
        return Report(result.summary)
    winner = result.winner
    figures = {f"Best trial, match {result.trials.index(winner)}": share(winner.win)}
    if result.retest and result.retest.games:
        best, given = map(share, result.retest.win_rates)
        figures |= {"Retested on fresh luck": best, "As given, on that luck": given}
    ranked = sorted(enumerate(result.trials), key=lambda pair: -pair[1].win.value)
    rows = [(at, *trial.settings.values(), percent(trial.win)) for at, trial in ranked]
    return Report(
        result.summary,
        tiles(figures),
        result.chart(),
        note("The best of many trials is partly a lucky one, unless exact. Quote the retest.")
        + table("Trials, best first", ["Match", *winner.settings, "Wins"], rows),
    )


def curves(result: Curves) -> Report:
    if not (chart := result.chart()):
        return Report(result.summary)
    lines, guides = chart.lines, chart.guides
    rows = [
        (f"{first}–{last}" if last > first else first, *(line.ys[at].percent() for line in lines))
        for at, (first, last, _) in enumerate(next(iter(result.curves.values())))
    ]
    exact = "Grey lines are exact." if guides else "There is no exact answer to set beside these."
    return Report(
        result.summary,
        "",
        chart,
        note(f"A point covers the games since the one before. Bands are 95%. {exact}")
        + table("Wins, game by game", ["Games", *result.curves], rows),
    )


def _shaded(won: Estimate, boldest: float) -> str:
    lead = (won.value - 0.5) / boldest
    look = f"--shade: var(--{'good' if lead > 0 else 'bad'}); --depth: {0.3 * abs(lead):.0%}"
    return f'<div style="{look}">{stacked(share(won))}</div>'
