"""Our own colours and shapes for the teams and the characters. Drawings are centred on 0, 0."""

from typing import NamedTuple

INK = "#1b1240"


class TeamArt(NamedTuple):
    """A team's look. `shape` is also the name of the matching chart marker."""

    colour: str
    shape: str
    outline: str


class CharacterArt(NamedTuple):
    """A character's look. `icon` is a path, 24 units across, to fill with the even-odd rule."""

    colour: str
    icon: str


# In seat order. None of these is a character's colour or a Planet's.
TEAM_ART = (
    TeamArt("#f07c14", "circle", "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0"),
    TeamArt("#10a5bd", "square", "M-11-17h22q6 0 6 6v22q0 6-6 6h-22q-6 0-6-6v-22q0-6 6-6z"),
    TeamArt("#ee54a4", "triangle", "M-4-21q4-6 8 0l17 31q3 7-4 7h-34q-7 0-4-7z"),
    TeamArt("#78a612", "diamond", "M-4-21q4-4 8 0l17 17q4 4 0 8l-17 17q-4 4-8 0l-17-17q-4-4 0-8z"),
    TeamArt("#9a6cf5", "star", "M0-23l8 13 15 4-10 12 1 15-14-6-14 6 1-15-10-12 15-4z"),
    TeamArt("#c99700", "hex", "M-11-19h22l11 19-11 19h-22l-11-19z"),
)

# In character order: a cat, a light bulb, a star and a worm.
CHARACTER_ART = (
    CharacterArt(
        "#4d9bff",
        "M-10-10l6 4.5q4-1.5 8 0l6-4.5q2 7 1 12-2 8-11 8t-11-8q-1-5 1-12z"
        "M-6.5 0a1.8 2.3 0 1 0 3.6 0a1.8 2.3 0 1 0-3.6 0"
        "M2.9 0a1.8 2.3 0 1 0 3.6 0a1.8 2.3 0 1 0-3.6 0M-2 4h4l-2 2.5z",
    ),
    CharacterArt(
        "#ff5f5f",
        "M-4 5c0-3-4.5-4-4.5-8.5a8.5 8.5 0 0 1 17 0c0 4.5-4.5 5.5-4.5 8.5z"
        "M-4 6.5h8v2.5l-2.5 2.5h-3l-2.5-2.5zM1.5-9l-5 6.5h3l-1 5 5-6.5h-3z",
    ),
    CharacterArt("#36c977", "M0-11.5l3.4 7.4 8.1 1-6 5.5 1.6 8-7.1-4-7.1 4 1.6-8-6-5.5 8.1-1z"),
    CharacterArt(
        "#ffd23f",
        "M-12 8c0-6 2-10 6-10 5 0 4 7 6.5 7 1.5 0 2-3 1.5-7a5.5 5.5 0 1 1 6 1"
        "c0 7-2.5 11.5-7.5 11.5-5.5 0-5-7-6.5-7-1 0-1.5 2-1.5 4.5"
        "a2.25 2.25 0 0 1-4.5 0zM6-6.5a1.4 1.4 0 1 0 2.8 0a1.4 1.4 0 1 0-2.8 0",
    ),
)

BRAIN = (
    '<g stroke="#b8327d" stroke-width="3" stroke-linecap="round" stroke-linejoin="round">'
    '<path d="M8 22l5 16h11l-2-18z" fill="#f58fc4"/>'
    '<path d="M-37 17c-15-2-16-19-7-24-3-14 9-22 18-20 5-11 20-12 26-6 9-6 22-2 25 6 13-1 21 11 '
    '17 20 10 7 8 23-4 25-2 11-17 13-24 7-6 5-17 5-22 0-9 7-26 3-29-8z" fill="#ffb3da"/>'
    '<path d="M0-33q-5 9 1 16M-26-27q-1 9 8 11M-44-7q8-2 13 4M25-27q-1 8-9 9M42-7q-7-2-12 3'
    "M-37 17q7-9 17-6M38 18q-3-8-12-9M-8 25q-4-10 5-15t16 1M-20-3q9-7 17-1M9-6q7-2 11 4"
    '" fill="none"/></g>'
)


def piece_svg(team: int) -> str:
    """A team's piece, about 44 units across."""
    art = TEAM_ART[team]
    eyes = "".join(
        f'<circle cx="{x}" cy="-1" r="5" fill="#fff"/>'
        f'<circle cx="{x + 1}" cy="-1" r="2.6" fill="{INK}"/>'
        for x in (-6, 6)
    )
    return (
        f'<path d="{art.outline}" stroke="{INK}" stroke-width="8" stroke-linejoin="round"/>'
        f'<path d="{art.outline}" fill="{art.colour}" stroke="#fff" stroke-width="3"/>{eyes}'
        f'<path d="M-4 8q4 4 8 0" fill="none" stroke="{INK}" stroke-width="2" '
        'stroke-linecap="round"/>'
    )
