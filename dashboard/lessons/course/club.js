// The last cards of a deck, and the tree of two draws from it.
import {at, compact, label, path, plot, share, tile} from "cranium/components/chart"
import {html} from "cranium/components/ui"

const face = (club, wide) => [
  tile(club ? "face lit" : "face", wide, 1.4 * wide, wide / 6),
  club && wide > 7 && label("middle inked", 0, 0.28 * wide, "★", {style: `font-size: ${0.8 * wide}px`}),
]

/** What is in a deck, with its Club cards first. */
function pile(clubs, cards, room) {
  const rows = room / cards < 11 ? 2 : 1
  const across = Math.ceil(cards / rows)
  const wide = Math.min(room / across, rows > 1 ? 14 : 17)
  const place = n => [wide * ((n % across) - (across - 1) / 2), 1.4 * wide * (Math.floor(n / across) - (rows - 1) / 2)]
  return Array.from({length: cards}, (_, n) => at(...place(n), face(n < clubs, wide - 1.5)))
}

/** Two cards leave the deck, and leave their gaps behind. */
export function deck({cards, clubs, taken = []}, width) {
  const gap = Math.min((width - 16) / cards, 44)
  const slot = index => [width / 2 + 110 * (index - 0.5), 156]
  const card = (_, number) => {
    const drawn = taken.indexOf(number)
    const place = drawn < 0 ? [width / 2 + gap * (number - (cards - 1) / 2), 56] : slot(drawn)
    const size = `transform: scale(${drawn < 0 ? (gap - 4) / 60 : 1})`
    return at(...place, html`<g class="glide" style=${size}>${face(number < clubs, 60)}</g>`)
  }
  const empty = (name, index) => at(...slot(index), tile("twig", 66, 90), label("middle soft", 0, 64, name))
  const left = label("middle soft", width / 2, 14, `${cards - taken.length} cards in the deck (★ is a Club card)`)
  return plot(width, 226, left, ["first card", "second card"].map(empty), Array.from({length: cards}, card))
}

/** Each fork shows the deck that it draws from. `counts` has the paths from top to bottom. */
export function forks({cards, clubs, counts, wins, latest, branches, exact}, width) {
  const total = counts.reduce((sum, count) => sum + count)
  const [room, tip] = [width > 480 ? 132 : 72, width - (width > 480 ? 150 : 84)]
  const x = [room / 2, (room / 2 + tip) / 2 + 10, tip]
  const y = (first, size) => 26 + 78 * (first + size / 2)
  const branch = (depth, first, index) => {
    const size = 4 >> depth
    const [x0, y0, x1, y1] = [x[depth - 1], y(first - (first % (2 * size)), 2 * size), x[depth], y(first, size)]
    const d = `M${x0} ${y0}C${(x0 + x1) / 2} ${y0} ${(x0 + x1) / 2} ${y1} ${x1} ${y1}`
    const [club, taken] = [index % 2 === 0, counts.slice(first, first + size).reduce((sum, count) => sum + count)]
    const thick = `stroke-width: ${(40 * taken) / Math.max(total, 6)}px; stroke: var(${club ? "--character-3" : "--seen"})`
    const words = `${club ? "Club" : "plain"} ${branches?.[index] ?? ""}`
    return [
      [path("twig", d), path("branch", d, {style: thick})],
      label("middle strong halo", (x0 + x1) / 2 + 8 * (2 * depth - 3), (y0 + y1) / 2 + (club ? -27 : 37), words),
    ]
  }
  const drawn = [
    [1, 0],
    [1, 2],
    [2, 0],
    [2, 1],
    [2, 2],
    [2, 3],
  ].map(([depth, first], index) => branch(depth, first, index))
  const leaf = (count, row) => {
    const hand = [row < 2, row % 2 === 0].map((club, index) => at(21 * index + 4, 0, face(club, 19)))
    const seen = label(
      wins[row] ? "end strong" : "end soft",
      width - tip,
      exact ? -3 : 5,
      total < 100 ? compact(count) : share(count / total),
    )
    const ring = row === latest && total < 50 && at(14.5, 0, tile("latest", 48, 35))
    return at(tip, y(row, 1), hand, ring, seen, exact && label("end exact", width - tip, 15, exact[row]))
  }
  return plot(
    width,
    344,
    drawn.map(([lines]) => lines),
    drawn.map(([, words]) => words),
    counts.map(leaf),
    [
      at(x[0], y(0, 4), pile(clubs, cards, room)),
      [0, 2].map(first => at(x[1], y(first, 2), pile(clubs - Number(!first), cards - 1, room))),
      ["1st card", "2nd card"].map((words, index) => label("middle soft", (x[index] + x[index + 1]) / 2, 14, words)),
      label("end soft", width, 14, "seen"),
    ],
  )
}
