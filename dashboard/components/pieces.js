// Bingo Bunch's creatures and Matching Madness's symbols, as SVG markup for the shelf and the lessons.

const eyes = (x, y, r) =>
  [-x, x]
    .map(
      cx =>
        `<circle cx="${cx}" cy="${y}" r="${r}" fill="#fff"/><circle cx="${cx}" cy="${y}" r="${r / 2.4}" fill="#1b1240" stroke="none"/>`,
    )
    .join("")

// Each is drawn about 0, 0. Shape tells them apart as well as colour.
export const HEADS = [
  `<path d="M-19-19l11 7q8-2 16 0l11-7q3 12 2 20-2 16-21 16t-21-16q-1-8 2-20z" fill="#ff9a3c"/>${eyes(8, -1, 4.5)}<path d="M-5 8q2.5 4 5 0q2.5 4 5 0M-26 5l9 1M26 5l-9 1" fill="none"/>`,
  `<ellipse cy="3" rx="24" ry="14" fill="#4fd37f"/>${eyes(11, -11, 7.5)}<path d="M-13 4q13 12 26 0" fill="none"/>`,
  `<path d="M-21-18q21 8 42 0q-3 8-1 16 1 19-20 19t-20-19q2-8-1-16z" fill="#a97bff"/>${eyes(9, -2, 7.5)}<path d="M-4 6h8l-4 8z" fill="#ffd23f"/>`,
  `<path d="M0-12v-6"/><circle cy="-19" r="3" fill="#ff5f5f"/><rect x="-20" y="-12" width="40" height="29" rx="5" fill="#a9c1d9"/>${eyes(9, -2, 5)}<path d="M-9 10h18M-3 7v6M3 7v6"/>`,
]
export const BODIES = [
  `<path d="M-7 10v9M7 10v9" stroke-width="5"/><path d="M-11-18h22l17 15-7 7-7-6v14h-28v-14l-7 6-7-7z" fill="#ff5f5f"/><path d="M-13-7h26M-13 3h26" stroke="#fff" stroke-width="4"/>`,
  `<path d="M-15-18h30q3 17-11 27l15 5-4 6-15-4-15 4-4-6 15-5q-14-10-11-27z" fill="#22c3d6"/><path d="M-10-10q5 6 10 0q5 6 10 0M-5-2q5 6 10 0" fill="none"/>`,
  `<path d="M-8-12q-16-12-25-2 0 9 7 10-2 9 7 9 3 6 11 1zM8-12q16-12 25-2 0 9-7 10 2 9-7 9-3 6-11 1z" fill="#ffb3da"/><path d="M-5 12v8M5 12v8"/><ellipse cy="-2" rx="11" ry="16" fill="#ffd23f"/>`,
  `<path d="M-13-18h26l4 12h9v16h-52v-16h9z" fill="#4d7cff"/><path d="M-14 12h0M14 12h0" stroke-width="17"/><path d="M-14 12h0M14 12h0" stroke="#fff" stroke-width="6"/>`,
]
export const STAR = `<path d="M0-22l6.5 14 15.5 2-11.5 10.5 3 15.5L0 12.5-13.5 20l3-15.5L-22-6l15.5-2z" fill="#ffd23f"/>`

export const creature = ({head, body}) =>
  `<g transform="translate(0 18)">${BODIES[body]}</g><g transform="translate(0 -16)">${HEADS[head]}</g>`

export const COLOURS = ["#cf2440", "#1a62d6", "#0b7a43"]
const SHAPES = [
  "M0-13l4 8.5 9.5 1.2-7 6.5 1.8 9.3L0 8l-8.3 4.5 1.8-9.3-7-6.5L-4-4.5z",
  "M3-12.5A12.5 12.5 0 1 0 12.5 4 10.5 10.5 0 0 1 3-12.5z",
  "M0 12C-22-3-8-19 0-7 8-19 22-3 0 12z",
]
export const STRIPES = COLOURS.map(
  (colour, index) =>
    `<pattern id="stripes-${index}" width="4.4" height="4.4" patternUnits="userSpaceOnUse" patternTransform="rotate(35)"><path d="M0 0h2v5H0z" fill="${colour}"/></pattern>`,
)

/** A card's face, 68 across and 104 high. The page must also hold the `STRIPES`. */
export function symbols({colour, pattern, number, shape}) {
  const fill = [COLOURS[colour], `url(#stripes-${colour})`, "none"][pattern]
  const symbol = (_, index) =>
    `<path d="${SHAPES[shape]}" fill="${fill}" stroke="${COLOURS[colour]}" stroke-width="2.2" stroke-linejoin="round"
      transform="translate(0 ${28 * (index - number / 2) - 4}) scale(${[1.7, 1.05, 1][number]})"/>`
  return Array.from({length: number + 1}, symbol).join("")
}
