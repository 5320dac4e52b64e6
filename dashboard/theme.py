"""Design tokens: every colour of the dashboard, for style sheets and charts."""

from typing import NamedTuple

from cranium.engine.drawing.art import CHARACTER_ART, INK, TEAM_ART


class Colour(NamedTuple):
    light: str
    dark: str


FONT = 'ui-rounded, "SF Pro Rounded", "Segoe UI", Roboto, Helvetica, Arial, sans-serif'

COLOURS = {
    "page": Colour("#f4f0fc", "#0e0a24"),
    "card": Colour("#ffffff", "#1c1540"),
    "well": Colour("#f1ecfb", "#29205a"),
    "line": Colour("#ddd5f0", "#3a2f73"),
    "text": Colour(INK, "#f4f0ff"),
    "muted": Colour("#5f5687", "#b4aadc"),
    "accent": Colour("#6425d0", "#bfa1ff"),
    "on-accent": Colour("#ffffff", INK),
    "good": Colour("#0b7a43", "#62e0a0"),
    "bad": Colour("#bf2339", "#ff909b"),
    "glow": Colour("#e5d8ff", "#2a1866"),  # behind the header
    "dock": Colour(INK, "#29205a"),  # behind the projector's instruction
    "seen": Colour("#7c45e6", "#a884ff"),  # in a chart: what happened, what is exact, a prediction
    "exact": Colour("#0a6b3b", "#62e0a0"),
    "guess": Colour("#b04a00", "#ffb066"),
}

_VARIABLES = {
    "font": FONT,
    "bokeh-base-font": FONT,
    "design-background-text-color": "var(--text)",  # Panel's, for the text of its panes
    "ink": INK,
    **{name: f"var(--dark-{name}, {colour.light})" for name, colour in COLOURS.items()},
    **{f"team-{seat}": art.colour for seat, art in enumerate(TEAM_ART)},
    **{f"character-{index}": art.colour for index, art in enumerate(CHARACTER_ART)},
}


def rule(selector: str, variables: dict[str, str]) -> str:
    """A CSS rule that sets custom properties."""
    return f"{selector} {{{''.join(f'--{key}: {value};' for key, value in variables.items())}}}"


_DARK = rule('[data-theme="dark"]', {f"dark-{name}": one.dark for name, one in COLOURS.items()})

# `:host` gives a component its colours in a notebook too, where there is no page of ours.
# Whatever is printed, or has the class `daylight`, is light in either theme.
TOKENS = (
    rule(":root, :host", _VARIABLES)
    + rule(".daylight", {name: colour.light for name, colour in COLOURS.items()})
    + f"@media screen {{{_DARK}}}"
)

_PAINTED = {
    "major-label-text": "muted",
    "axis-label-text": "muted",
    "label-text": "text",
    "title-text": "text",
    "grid-line": "line",
    "axis-line": "line",
}

# Bokeh reads these variables as it paints.
CHART_TOKENS = rule(
    ":root", {f"bk-{part}-color": f"var(--{name})" for part, name in _PAINTED.items()}
)
