"""Reports of regret by turn, and of wins by skill."""

from cranium.agents.lab import RegretByTurn, WinsBySkill
from cranium.dashboard.components.layout import note
from cranium.dashboard.lab.reports.parts import Report, table, tiles


def regret(result: RegretByTurn) -> Report:
    if not result.games:
        return Report(result.summary)
    bands = result.bands
    rows = [
        (f"{same[0].low}–{same[0].high}", *(band.found.rounded("", 100) for band in same))
        for same in zip(*bands.values(), strict=True)
    ]
    totals = {f"{name} gives up": x.words(" points", 100) for name, x in result.totals.items()}
    return Report(
        result.summary,
        tiles(totals),
        result.chart(),
        note(
            "Each line adds up to the win chance that its agent gives up. It falls at the end "
            "because few games last so long. Bands are 95%."
        )
        + table("Points given up, turn by turn", ["Turns", *bands], rows),
    )


def skill(result: WinsBySkill) -> Report:
    if not result.games:
        return Report(result.summary)
    bands = result.bands
    rows = [
        (f"{low:.0%}–{high:.0%}", f"{games:,}", *(band.found.percent() for band in same))
        for same in zip(*bands.values(), strict=True)
        for low, high, games, *_ in same[:1]
    ]
    return Report(
        result.summary,
        "",
        result.chart(),
        note("Skill is the mean of a team’s twelve rates. Bands are 95%.")
        + table("Wins, by skill", ["Skill", "Games", *bands], rows),
    )
