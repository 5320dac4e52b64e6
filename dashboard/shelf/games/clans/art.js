// The clans' creatures, what each unit carries, the crystals and the land.
import {html} from "cranium/components/ui"

export const COLOURS = ["#ff8a4c", "#63c8ff", "#7ddb6f", "#d79bff"]
const [DARK, CREAM, GOLD, STEEL] = ["#1b1240", "#fffaf0", "#ffd23f", "#dfe5f2"]

const shape = (d, fill) => html`<path d=${d} fill=${fill}/>`
const disc = (x, y, r, fill) => html`<circle cx=${x} cy=${y} r=${r} fill=${fill}/>`
const eyes = (x, y, r) => [-x, x].map(at => [disc(at, y, r, CREAM), disc(at, y, r / 3, DARK)])

const CREATURES = [
  coat => [
    shape("M-16-19-5-9H5l11-10 1 17 4 6L0 19-21 4l4-6z", coat),
    shape("M-21 4-7 5 0 13l7-8 14-1L0 19zM-14-13l5 5-5 3zM14-13 9-8l5 3z", CREAM),
    [-7, 7].map(x => disc(x, 0, 1.5, DARK)),
    disc(0, 15, 2, DARK),
  ],
  coat => [
    shape("M-10 0-23-9l2 12 4 8 8 3zM10 0l13-9-2 12-4 8-8 3z", CREAM),
    shape("M-3-11-6-20l6 4 3-6 2 11C19-6 17 19 0 19S-19-6-3-11z", coat),
    eyes(6, 0, 4),
    shape("M-4 5h8l-4 8z", GOLD),
  ],
  coat => [
    shape("M-19 8h8v10h-8zM11 8h8v10h-8z", coat),
    shape("M-22 10C-22-22 22-22 22 10z", "#a9793f"),
    shape("M-6-11H6l4 8-10 7-10-7zM-10-3l-10 1M10-3l10 1", "#d9b06b"),
    disc(0, 9, 10, coat),
    eyes(4.5, 7, 3),
    shape("M-3 13q3 3 6 0", "none"),
  ],
  coat => [
    shape("M0 0C-28-30-28 8-9 5-24 16-6 26 0 9 6 26 24 16 9 5 28 8 28-30 0 0z", coat),
    [-14, 14].map(x => disc(x, -4, 3, GOLD)),
    shape("M-2-8q-1-8-6-10M2-8q1-8 6-10", "none"),
    shape("M0-9C11-9 6 17 0 17S-11-9 0-9z", CREAM),
    [-2.5, 2.5].map(x => disc(x, -3, 0.9, DARK)),
  ],
]

// The three heroes' hats, and then the six kinds of common unit's gear.
const GEAR = [
  () => shape("M-9-10l-2-12 6 5 5-7 5 7 6-5-2 12z", GOLD),
  () => [shape("M-13-9 2-24l5 12 6 3z", "#6a4df0"), disc(1, -14, 2, GOLD)],
  () => [shape("M0-19q5-7 11-2-6 0-8 4", "#ff4d6d"), shape("M-10-8c0-15 20-15 20 0z", STEEL)],
  () => null,
  () => [shape("M19 22V-12", "none"), shape("M19-22 8-17l11 5z", "#ff4d6d")],
  () => [shape("M16 12V-8l3-6 3 6v20z", STEEL), shape("M14 12h10v3h-3.5v7h-3v-7H14z", GOLD)],
  () => [shape("M12 10h8l-2-4h-4z", STEEL), disc(16, 16, 6.5, GOLD)],
  () => [shape("M8 7h15v8l-7.5 8L8 15z", STEEL), disc(15.5, 13, 2, "#ff4d6d")],
  () => [shape("M17 4h3v19h-3z", GOLD), shape("M12 0h12v9H12z", STEEL)],
]

const picture = (look, parts) =>
  html`<svg class=${look} viewBox="-25 -25 50 50" aria-hidden="true" stroke=${DARK} stroke-width="1.4"
    stroke-linejoin="round" stroke-linecap="round">${parts}</svg>`

export const Creature = ({clan, art = 0}) => picture("creature", [CREATURES[clan](COLOURS[clan]), GEAR[art]()])

// biome-ignore format: in the order of the crystals
const GEMS = ["#ff3d5e", "#6c6880", "#ffa63d", "#42d3f0", "#f6e9dc", "#8ff0d2", "#4a7dff", "#c2305a", "#b45cff", "#4b5470",
  "#2fd673", "#ffe44d", "#7fc98a", "#c4d8ff", "#f08a24"]
const CUTS = ["M-12-16h24l9 12L0 21-21-4z", "M0-23 14-10v20L0 23l-14-13v-20z", "M-9-20H9l11 11V9L9 20H-9L-20 9V-9z"]

export const Gem = ({art}) =>
  picture("gem", [
    shape(CUTS[art % 3], GEMS[art]),
    html`<path d=${CUTS[art % 3]} transform="scale(.5)" fill="#fff8" stroke="none"/>`,
  ])

const SIGNS = {
  attack: "M14-22h8v8L0 8l6 6-4 4-7-7-11 11-6-6 11-11-7-7 4-4 6 6z",
  defence: "M0-22l19 6V2C19 12 10 19 0 23-10 19-19 12-19 2v-18z",
  activation: "M-16-21H4V0l17 8v13h-37z",
}

export const Sign = ({of}) =>
  html`<svg class="sign" viewBox="-25 -25 50 50" role="img" aria-label=${of}>${shape(SIGNS[of], "currentColor")}</svg>`

const each = (places, draw) =>
  places.map(([x, y, size = 1]) => html`<g transform="translate(${x} ${y}) scale(${size})">${draw}</g>`)
const tent = [
  shape("M-17 0 0-27 17 0z", "var(--camp)"),
  shape("M-5 0 0-15 5 0z", DARK),
  shape("M0-27v-10l10 3-9 3v4z", GOLD),
]
const tree = [
  shape("M-2 0v-12h4V0z", "#5b3d22"),
  disc(0, -20, 11, "#2f8f4e"),
  disc(-4, -23, 2, "#ff6b6b"),
  disc(5, -17, 2, "#ff6b6b"),
]
const shard = [shape("M-5 0-7-18 0-28l7 10L5 0z", "#5fe0f7"), shape("M0 0v-28l7 10L5 0z", "#c8f6ff")]
const rock = [shape("M-14 0-10-15 4-19l10 9V0z", "#8a86a3"), shape("M4-19l10 9V0H2z", "#615d7d")]
const heather = [disc(-6, -3, 6, "#a256b8"), disc(5, -5, 8, "#c273d6"), disc(3, -8, 1.4, CREAM)]
const reeds = [shape("M-5 0v-17h1.5V0zM1 0v-23h1.5V0z", "#8fd18a"), shape("M-6-22h3.5v7H-6zM0-28h3.5v7H0z", "#b9854a")]
const land = (sky, ground) => [shape("M0 0h150v70H0z", sky), shape("M0 44q40-12 75-3t75-3v32H0z", ground)]
const camp = () => [
  land("#3b2a86", "#2c5346"),
  each(
    [
      [23, 60],
      [128, 58, 0.85],
    ],
    tent,
  ),
]

// Each zone's landmarks keep to its edges, since squads stand in the middle.
const LANDS = [
  camp,
  () => [
    land("#2d3f7d", "#286043"),
    each(
      [
        [16, 60],
        [34, 50, 0.6],
        [133, 60, 1.1],
      ],
      tree,
    ),
  ],
  () => [
    land("#2d3f7d", "#286043"),
    shape("M84 42h18q-14 9 10 14t14 14H66q26-8 8-15t10-13z", "#3f8fd8"),
    each(
      [
        [14, 64],
        [25, 60, 0.8],
        [137, 60],
      ],
      reeds,
    ),
  ],
  () => [
    land("#0d5670", "#174a73"),
    shape("M0 0h150v26l-8-14-7 10-9-16H26l-9 18-7-11L0 30z", "#0a2f4d"),
    each(
      [
        [13, 66],
        [25, 66, 0.6],
        [136, 66, 1.1],
        [124, 66, 0.5],
      ],
      shard,
    ),
  ],
  () => [
    land("#0d5670", "#174a73"),
    shape("M30 70 62 26l13-22 13 22 32 44z", "#1d7392"),
    each(
      [
        [15, 68, 1.7],
        [135, 68, 1.7],
        [28, 68, 0.7],
        [122, 68, 0.7],
      ],
      shard,
    ),
  ],
  () => [
    land("#0d5670", "#174a73"),
    shape("M14 56c0-16 122-16 122 0S14 72 14 56z", "#2b93bd"),
    disc(132, 17, 7, CREAM),
    each(
      [
        [13, 62, 1.1],
        [137, 66, 0.7],
      ],
      shard,
    ),
  ],
  () => [
    land("#3c3470", "#4b4768"),
    each(
      [
        [17, 62, 1.2],
        [134, 60],
        [118, 66, 0.6],
      ],
      rock,
    ),
  ],
  () => [
    land("#3c3470", "#4d3a6e"),
    each(
      [
        [15, 58],
        [30, 68, 0.8],
        [134, 52],
        [122, 67, 1.1],
      ],
      heather,
    ),
  ],
  camp,
]

export const Land = ({zone}) =>
  html`<svg class="land" viewBox="0 0 150 70" preserveAspectRatio="xMidYMax slice" aria-hidden="true">${LANDS[zone]()}</svg>`
