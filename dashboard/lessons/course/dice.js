// Bingo Bunch's two dice, and the grid of all their rolls.
import {at, compact, label, plot, share, tile} from "cranium/components/chart"
import {BODIES, creature, HEADS, STAR} from "cranium/components/pieces"
import {html} from "cranium/components/ui"

const FACES = [0, 1, 2, 3, 4, 5]

const art = (markup, size) =>
  html`<g class="art" transform="scale(${size})" dangerouslySetInnerHTML=${{__html: markup}}/>`

const face = (parts, index, size) => [tile("face", size, size), art(parts[index] ?? STAR, size / 66)]

/** The dice land one after the other, and then the cards that they match light up. */
export function rolling({cards, faces = [], matched}, width) {
  const die = (parts, index) => {
    const landed = faces[index]
    const shown =
      landed === undefined ? [tile("face", 76, 76), label("middle inked large", 0, 10, "?")] : face(parts, landed, 76)
    const name = label("middle soft", 0, 58, ["head die", "body die"][index])
    return at(
      width / 2 + 108 * (index - 0.5),
      46,
      html`<g key=${landed} class=${landed === undefined ? "" : "tumbled"}>${shown}</g>`,
      name,
    )
  }
  const gap = Math.min(92, width / cards.length)
  const card = (one, index) => {
    const look = matched?.[index] ? "face lit" : "face"
    const drawn = html`<g class="glide" opacity=${matched && !matched[index] ? 0.4 : 1}>${tile(look, gap - 12, 86)}${art(creature(one), gap / 100)}</g>`
    return at(width / 2 + gap * (index - (cards.length - 1) / 2), 166, drawn)
  }
  return plot(
    width,
    236,
    [HEADS, BODIES].map(die),
    cards.map(card),
    label("middle soft", width / 2, 230, "the cards that you need"),
  )
}

/** A square for each roll. It fills from the bottom as that roll comes up, so that they level out. */
export function grid({counts, wins, latest, exact}, width) {
  const [wide, tall] = [Math.min((width - 24) / 7, 72), 46]
  const left = (width - 7 * wide + 24) / 2
  const [x, y] = [column => left + wide * (column + 1.5), row => 20 + tall * (row + 1.5)]
  const [total, most] = [counts.reduce((sum, count) => sum + count), Math.max(...counts, 2)]
  const square = (count, roll) => {
    const [look, filled] = [wins[roll] ? "bar" : "bar faint", ((tall - 4) * count) / most]
    const words = total < 3000 ? compact(count) : share(count / total)
    return at(
      x(roll % 6),
      y(Math.floor(roll / 6)),
      tile("trough", wide - 4, tall - 4, 0),
      html`<path class=${look} d="M${2 - wide / 2} ${tall / 2 - 2}h${wide - 4}v${-filled}h${4 - wide}z"/>`,
      exact && wins[roll] && tile("matching", wide - 4, tall - 4, 0),
      roll === latest && total < 50 && tile("latest", wide - 3, tall - 3, 0),
      count > 0 && label("middle strong halo", 0, 5, words),
    )
  }
  const size = Math.min(wide - 5, 40)
  return plot(width, 346, counts.map(square), [
    FACES.map(index => [at(x(-1), y(index), face(HEADS, index, size)), at(x(index), y(-1), face(BODIES, index, size))]),
    label("middle soft", x(2.5), 13, "Body die"),
    label("middle soft", left - 6, y(2.5), "Head die", {transform: "rotate(-90)"}),
  ])
}
