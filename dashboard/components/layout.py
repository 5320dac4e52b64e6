"""Cards, rows that wrap, and words that stay words."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import panel as pn
from panel.viewable import Viewable, Viewer

from cranium.dashboard.components.assets import styles
from cranium.engine import Character
from cranium.engine.drawing.art import CHARACTER_ART, piece_svg

GAP = "16px"

_STYLES = [*styles(), ":host > div { width: 100%; }"]
NO_STRAY = ".scroll-button { display: none; }"  # Panel's, unseen, would take a gap and a cell


def markup(html: str | Callable[..., str] = "", css: str = "", **params: Any) -> pn.pane.HTML:
    """Our own HTML, or a `param.bind` of it. Escape whatever a visitor wrote."""
    plain = {"sizing_mode": "stretch_width", "margin": 0, "disable_math": True}
    return pn.pane.HTML(html, stylesheets=[*_STYLES, css], **plain | params)


def note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def badge_html(character: Character) -> str:
    art = CHARACTER_ART[character]
    return (
        f'<span class="badge" style="--colour: {art.colour}"><svg class="icon" '
        f'viewBox="-12 -12 24 24" aria-hidden="true"><path d="{art.icon}"/></svg></span>'
    )


def team_html(seat: int, name: str) -> str:
    """A team's piece and its name, safe for `markup`."""
    piece = f'<svg class="piece" viewBox="-27 -27 54 54" aria-hidden="true">{piece_svg(seat)}</svg>'
    return f"{piece} {escape(name)}"


def table_html(
    heads: Sequence[str], rows: Iterable[Sequence[str]], folded: str = "", look: str = "figures"
) -> str:
    """Figures whose first column names each row, from markup. `folded` hides them behind it."""
    head = "".join(f'<th scope="col">{cell}' for cell in heads)
    body = "".join(f'<tr><th scope="row">{"<td>".join(row)}' for row in rows)
    table = f'<table class="{look}"><thead><tr>{head}<tbody>{body}</table>'
    fold = f'<details class="fold tabled"><summary>{folded}</summary>{table}</details>'
    return fold if folded else table


def problems_html(problems: list[str]) -> str:
    return "".join(f'<p class="problem" role="alert">{escape(text)}</p>' for text in problems)


def stack(*views: Viewable | Viewer, gap: str = GAP, **style: str) -> pn.Column:
    """Views one above the other."""
    look = {"gap": gap, "min-width": "0"} | {k.replace("_", "-"): v for k, v in style.items()}
    return pn.Column(
        *views, sizing_mode="stretch_width", margin=0, styles=look, stylesheets=[NO_STRAY]
    )


def card(title: str, *views: Viewable | Viewer) -> pn.Column:
    """With no `title`, its first view should have the heading."""
    return stack(
        *[markup(f"<h2>{escape(title)}</h2>")] if title else [],
        *views,
        gap="10px",
        padding=GAP,
        border="1px solid var(--line)",
        border_radius="20px",
        background="var(--card)",
    )


def columns(*views: Viewable | Viewer, narrowest: int = 420, gap: str = GAP) -> pn.Column:
    """Equal columns, as many as fit at `narrowest` pixels each."""
    fit = f"repeat(auto-fit, minmax(min({narrowest}px, 100%), 1fr))"
    grid = f":host {{ display: grid; grid-template-columns: {fit}; }}"
    view = stack(*views, gap=gap)
    view.stylesheets = [
        NO_STRAY,
        grid + ":host > * { align-self: stretch !important; height: auto; }",
    ]
    return view
