"""The board as SVG: a track that spirals from START through the Planets into Cranium Central.

The picture needs no style sheet or script, so it stands alone in a notebook. The dashboard animates
the same markup through its `data-` attributes.
"""

import cmath
import math
import random
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate, pairwise

from cranium.engine.drawing.art import BRAIN, CHARACTER_ART, INK, TEAM_ART, piece_svg
from cranium.engine.parts import Board
from cranium.engine.rules import Character

WIDTH, SKY_HEIGHT, RACK_HEIGHT = 1000, 640, 84
CENTRAL_RADIUS = 86
PLANET_SIZE = 1.45  # in ordinary spaces
HEAT = ("#fffbe8", "#ffe9a8", "#ffd166", "#ffab47", "#fb8435", "#f25c3a")  # ink reads on them all


@dataclass(frozen=True)
class Track:
    """Where things lie, as points x + yj. `spots` has one for each space, then one in Central."""

    road: list[complex]
    spots: list[complex]
    centre: complex
    radius: float


def board_svg(
    board: Board,
    names: Sequence[str] = (),
    places: Sequence[int] = (),
    heat: Sequence[float] | None = None,
    marks: Sequence[int] | None = None,
) -> str:
    """Draw `board`, with a piece and a rack of Finale cards for each named team at its place.

    `heat` shades the spaces by one value each, from pale at 0 to hot at the largest. `marks`
    gives each space a character's colour and icon.
    """
    track = _lay_track(board)
    height = SKY_HEIGHT + (RACK_HEIGHT if names else 0)
    teams = list(zip(names, places, strict=True))
    parts = [
        _sky(height),
        _road(track),
        *(_space(board, track, space, heat, marks) for space in range(board.spaces)),
        _start_sign(track),
        _central(board, track),
        _heat_key() if heat is not None else "",
        *(
            _rack(team, len(teams), name, max(place - board.spaces, 0))
            for team, (name, place) in enumerate(teams)
        ),
        *_pieces(track, [min(place, board.spaces) for place in places]),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" '
        f'aria-label="A board of {board.spaces} spaces" style="max-width:{WIDTH}px" '
        'font-family="ui-rounded,system-ui,sans-serif" font-weight="700" text-anchor="middle">'
        f"{''.join(parts)}</svg>"
    )


def _lay_track(board: Board) -> Track:
    """Space the spaces evenly along a spiral that has more loops the more of them there are."""
    loops = max(1.1, 0.21 * math.sqrt(board.spaces))
    spiral = [_spiral(step / 600, loops) for step in range(601)]
    *road, centre = _fit([*spiral, 0], margin=30 + 44 / loops)
    lengths = [0.0, *accumulate(abs(b - a) for a, b in pairwise(road))]
    sizes = [PLANET_SIZE * 1.15 if space in board.planets else 1 for space in range(board.spaces)]
    gaps = [(a + b) / 2 for a, b in pairwise([*sizes, 1])]
    stride = (lengths[-1] - 26 * loops) / sum(gaps)  # keep the last space clear of Central
    spots = []
    for distance in [0.0, *accumulate(gap * stride for gap in gaps[:-1])]:
        step = max(bisect_left(lengths, distance), 1)
        share = (distance - lengths[step - 1]) / (lengths[step] - lengths[step - 1])
        spots.append(road[step - 1] + share * (road[step] - road[step - 1]))
    radius = min(0.43 * stride, 46 / loops, 32)
    return Track([*road[::3], centre], [*spots, centre + 52j], centre, radius)


def _spiral(along: float, loops: float) -> complex:
    """A point of the road: a squarish, slightly wavy spiral from the bottom left, clockwise."""
    angle = math.radians(128) + math.tau * loops * along
    x, y = math.cos(angle), math.sin(angle)
    squareness = 2 + 1.3 * (1 - along)
    reach = math.pow(abs(x) ** squareness + abs(y) ** squareness, -1 / squareness)
    wave = 11 / loops * math.sin(7 * angle) * math.sin(math.pi * along)
    half_width, half_height = 462 - 262 * along, 292 - 160 * along
    point = reach * complex(x * (half_width + wave), y * (half_height + wave))
    # The last stretch dives to the rim of Central.
    dive = max(0.0, 1 - (1 - along) * loops / 0.13) ** 2
    return point + dive * (cmath.rect(CENTRAL_RADIUS - 16, cmath.phase(point)) - point)


def _fit(points: list[complex], margin: float) -> list[complex]:
    """Stretch `points` to fill the sky."""

    def stretch(values: list[float], size: int) -> list[float]:
        low, high = min(values), max(values)
        return [margin + (size - 2 * margin) * (value - low) / (high - low) for value in values]

    xs, ys = [point.real for point in points], [point.imag for point in points]
    return list(map(complex, stretch(xs, WIDTH), stretch(ys, SKY_HEIGHT)))


def _move(point: complex) -> str:
    return f"translate({point.real:.1f} {point.imag:.1f})"


def _sky(height: int) -> str:
    scatter = random.Random(0).uniform
    stars = "".join(
        f'<circle cx="{scatter(12, WIDTH - 12):.0f}" cy="{scatter(12, SKY_HEIGHT):.0f}" '
        f'r="{scatter(0.6, 2):.1f}" opacity="{scatter(0.2, 0.8):.1f}"/>'
        for _ in range(110)
    )
    return (
        '<defs><radialGradient id="cranium-sky" cy=".45" r=".75"><stop stop-color="#44288c"/>'
        '<stop offset=".55" stop-color="#241659"/><stop offset="1" stop-color="#140d36"/>'
        '</radialGradient><radialGradient id="cranium-planet" cx=".35" cy=".3" r=".8">'
        '<stop stop-color="#c58bff"/><stop offset="1" stop-color="#6a1fd0"/></radialGradient>'
        f'</defs><rect width="{WIDTH}" height="{height}" rx="26" fill="url(#cranium-sky)"/>'
        f'<g fill="#fff">{stars}</g>'
    )


def _road(track: Track) -> str:
    path = "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in track.road)
    width = 2.45 * track.radius
    return (
        '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{path}" stroke="#7f6ae0" stroke-width="{width + 4:.1f}"/>'
        f'<path d="{path}" stroke="#3c2f8f" stroke-width="{width:.1f}"/>'
        f'<path d="{path}" stroke="#b3a5f5" stroke-width="3" stroke-dasharray="0 9"/></g>'
    )


def _space(
    board: Board,
    track: Track,
    space: int,
    heat: Sequence[float] | None,
    marks: Sequence[int] | None,
) -> str:
    """One space, drawn at radius 20 and scaled to fit."""
    planet = space in board.planets
    fill, ink = ("url(#cranium-planet)", "#fff") if planet else ("#f6f1ff", "#4a3d8f")
    title = f"{'Planet' if planet else 'Space'} {space}"
    if heat is not None:
        share = heat[space] / (max(heat[: board.spaces]) or 1)
        fill, ink = _shade(share), INK
        title += f": {heat[space]:.3g}"
    number = f'<text y="{3 if planet else 6}" font-size="{15 if planet else 17}" fill="{ink}">'
    label = f"{number}{space}</text>"
    if marks is not None:
        fill, icon = CHARACTER_ART[marks[space]]
        title += f": {Character(marks[space]).label}"
        label = (
            f'<path d="{icon}" fill="{INK}" fill-rule="evenodd" transform="translate(0 -6)'
            f' scale(.85)"/><text y="16" font-size="12" fill="{INK}">{space}</text>'
        )
    if planet:
        ring = '<path d="M-29 0a29 9 0 0 {} 58 0" transform="rotate(-24) translate(0 {})" {}/>'
        look = 'fill="none" stroke="#e9ccff" stroke-width="3" stroke-linecap="round"'
        face = (
            '<circle r="25" fill="#a855f7" opacity=".3"/>'
            f"{ring.format(1, 2, look)}"
            f'<circle r="20" fill="{fill}" stroke="#9d4dff" stroke-width="2.5"/>'
            f"{ring.format(0, 2, look) if marks is None else ''}"  # it would cross the mark
        )
    else:
        face = f'<circle cy="3" r="20" fill="#a99be0"/><circle r="20" fill="{fill}"/>'
    spot, scale = track.spots[space], track.radius / 20 * (PLANET_SIZE if planet else 1)
    return (
        f'<g data-space="{space}" data-x="{spot.real:.1f}" data-y="{spot.imag:.1f}" '
        f'transform="{_move(spot)} scale({scale:.2f})"><title>{title}</title>{face}{label}</g>'
    )


def _shade(share: float) -> str:
    """A blend of the two nearest `HEAT` colours, so that close values look alike."""
    along = share * (len(HEAT) - 1)
    below, above = (bytes.fromhex(HEAT[near(along)][1:]) for near in (math.floor, math.ceil))
    blend = (round(a + (b - a) * (along % 1)) for a, b in zip(below, above, strict=True))
    return f"#{bytes(blend).hex()}"


def _start_sign(track: Track) -> str:
    spot = track.spots[0] + 1.7 * track.radius + 58 + 8j
    return (
        f'<g transform="{_move(spot)}">'
        '<path d="M-52 0l16-16h84v32h-84z" fill="#ffd84d" stroke="#ffd84d" stroke-width="6" '
        f'stroke-linejoin="round"/><text x="4" y="7" font-size="20" fill="{INK}">START</text></g>'
    )


def _central(board: Board, track: Track) -> str:
    quarter = math.tau * CENTRAL_RADIUS / 4
    rim = "".join(
        f'<circle r="{CENTRAL_RADIUS}" fill="none" stroke="{art.colour}" stroke-width="8" '
        f'stroke-linecap="round" stroke-dasharray="{quarter - 14:.1f} 999" '
        f'transform="rotate({185 + 90 * index})"/>'
        for index, art in enumerate(CHARACTER_ART)
    )
    spot = track.spots[-1]
    return (
        f'<g data-space="{board.spaces}" data-x="{spot.real:.1f}" data-y="{spot.imag:.1f}" '
        f'transform="{_move(track.centre)}"><circle r="{CENTRAL_RADIUS + 9}" fill="{INK}"/>{rim}'
        f'<g transform="translate(0 18) scale(1.05)">{BRAIN}</g>'
        '<g fill="#fff" font-size="17"><text y="-45">CRANIUM</text><text y="-27">CENTRAL</text></g>'
        "</g>"
    )


def _heat_key() -> str:
    swatches = "".join(
        f'<rect x="{14 * index}" width="14" height="12" fill="{colour}"/>'
        for index, colour in enumerate(HEAT)
    )
    return (
        f'<g transform="translate({WIDTH - 116} {SKY_HEIGHT - 46})" fill="#fff" font-size="15">'
        f'{swatches}<text x="4" y="30">less</text><text x="78" y="30">more</text></g>'
    )


def _rack(team: int, teams: int, name: str, held: int) -> str:
    """A team's name and its four Finale cards. `held` has one bit for each character."""
    width = (WIDTH - 12) / teams - 12
    roomy = teams == 2  # name and cards side by side, rather than one above the other
    limit, size = (14, 26) if roomy else (15, 21)
    short = name if len(name) <= limit else name[: limit - 1] + "…"
    first_card, scale = (complex(width - 163, 36), 1.25) if roomy else (88 + 52j, 0.85)
    cards = "".join(
        f'<g data-card="{index}" opacity="{1 if held >> index & 1 else 0.22}" '
        f'transform="{_move(first_card + (44 if roomy else 33) * index)} scale({scale})">'
        f'<rect x="-15" y="-19" width="30" height="38" rx="5" fill="{art.colour}" stroke="#fff" '
        f'stroke-width="1.5"/><path d="{art.icon}" fill="{INK}" fill-rule="evenodd"/></g>'
        for index, art in enumerate(CHARACTER_ART)
    )
    return (
        f'<g data-rack="{team}" transform="{_move(complex(12 + team * (width + 12), SKY_HEIGHT))}">'
        f'<title>{escape(name)}</title><rect width="{width:.0f}" height="72" rx="16" fill="#fff" '
        f'fill-opacity=".08" stroke="{TEAM_ART[team].colour}" stroke-width="0"/>'
        f'<g transform="translate(38 36)">{piece_svg(team)}</g>'
        f'<text x="74" y="{45 if roomy else 27}" font-size="{size}" text-anchor="start" '
        f'fill="#fff">{escape(short)}</text>{cards}</g>'
    )


def _pieces(track: Track, spaces: Sequence[int]) -> list[str]:
    """Each team has its own corner of a space, and steps aside to it when it has company."""
    scale = min(max(track.radius / 20, 0.9), 1.25)
    corners = (-21 - 21j, 21 - 21j, -21 + 21j, 21 + 21j) if len(spaces) > 2 else (-22, 22)
    return [
        f'<g data-piece="{team}" transform="{_move(track.spots[space])}">'
        f'<g transform="scale({scale:.2f})"><g data-aside="{_move(corners[team])}" '
        f'transform="{_move(corners[team] if spaces.count(space) > 1 else 0)}">'
        f"{piece_svg(team)}</g></g></g>"
        for team, space in enumerate(spaces)
    ]
