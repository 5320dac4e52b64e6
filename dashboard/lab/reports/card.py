"""A strategy card, on the page and on paper."""

import re
from html import escape

from cranium.agents.card import Distilled
from cranium.dashboard.components.assets import read, styles
from cranium.dashboard.components.layout import badge_html
from cranium.dashboard.lab.reports.parts import Report, table
from cranium.engine import Character

_CHARACTERS = {character.label: character for character in Character}
_ANY_CHARACTER = re.compile("|".join(_CHARACTERS))

CSS = read("lab/reports/card.css")


def distilled(result: Distilled) -> Report:
    points = result.points_given_up
    rows = [
        (name, f"{chance:.4%}", f"{points[name]:z.4f}")
        for name, chance in result.win_probability.items()
    ]
    return Report(
        f"These {len(result.card.rules)} rules give up {points['card']:z.4f} points of win chance "
        f"against perfect play, and greedy gives up {points['greedy']:z.4f}. "
        f"{result.caution}".rstrip(),
        _card_html(result),
        below=table("What it costs", ["Strategy", "Wins, exactly", "Points given up"], rows),
    )


def printable(result: Distilled) -> str:
    """A whole document, with nothing but the card."""
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(result.team)}</title>'
        f"<style>{''.join(styles())}{CSS}</style>{_card_html(result)}</html>"
    )


def _card_html(result: Distilled) -> str:
    sections = "".join(
        f"<section><h4>{escape(title)}</h4><ol>{''.join(map(_rule_html, rules))}</ol></section>"
        for title, rules in result.card.sentences().items()
    )
    return (
        f'<article class="strategy"><h3>{escape(result.team)}: strategy card</h3>{sections}'
        f"<p>Follow the first rule that fits. Against {escape(', '.join(result.rivals))} it wins "
        f"{result.win_probability['card']:.2%} of games, which is "
        f"{result.points_given_up['card']:z.4f} points short of perfect play.</p></article>"
    )


def _rule_html(sentence: str) -> str:
    def pictured(name: re.Match[str]) -> str:
        return f"<b>{badge_html(_CHARACTERS[name[0]])} {name[0]}</b>"

    return f"<li>{_ANY_CHARACTER.sub(pictured, escape(sentence))}"
