"""A learner's training: its curve, and what it has learnt."""

from html import escape

from cranium.agents.bots.weighing import REASONS
from cranium.agents.lab import Training
from cranium.dashboard.components.layout import note
from cranium.dashboard.lab.reports.parts import Report, share, table, tiles


def trained(result: Training) -> Report:
    if not (chart := result.chart()) or not result.yardstick:
        return Report(result.summary)
    blank, *_, last = result.rounds
    figures = {"Untrained": blank.win, "Trained": last.win, "bayes": result.yardstick}
    words = "".join(f"<li>{escape(sentence)}" for sentence in result.bot.sentences())
    weights = [
        (name, f"{weight.value:.2f} ({weight.low:.2f} to {weight.high:.2f})", f"{REASONS[name]:g}")
        for name, weight in last.weights.items()
    ]
    return Report(
        result.summary,
        tiles({name: share(win) for name, win in figures.items()}),
        chart,
        note("Each point is a test on games that it never trains on. The band is the 95% interval.")
        + f"<h3>What it has learnt</h3><ul>{words}</ul>"
        + table("The same, as settings of bayes", ["Setting", "Trained", "bayes"], weights)
        + note("Where an interval includes 0, it takes more games to tell which way to lean.")
        + note(f"In any other study, type this as the agent: {result.name}"),
    )
