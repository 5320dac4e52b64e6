// Matching Madness's cards, sorted into a Venn diagram.
import {at, compact, label, plot, share, tile} from "cranium/components/chart"
import {STRIPES, symbols} from "cranium/components/pieces"
import {html} from "cranium/components/ui"

const stripes = () => html`<defs dangerouslySetInnerHTML=${{__html: STRIPES.join("")}}/>`

const face = (card, size, look = "face") =>
  html`<g transform="scale(${size})">${tile(look, 68, 100)}<g transform="translate(0 3)" dangerouslySetInnerHTML=${{__html: symbols(card)}}/></g>`

/** A card is turned over, and compared with the play card on one feature and then the other. */
export function comparing({top, card, verdicts = []}, width) {
  const named = one => [face(one, 1.3), label("middle strong", 0, 82, one.caption)]
  const verdict = (feature, index) => {
    const same = verdicts[index]
    const [look, sign] = same === undefined ? ["soft", "?"] : same ? ["good", "✓"] : ["bad", "✗"]
    return label(`middle strong ${look}`, width / 2, 88 + 30 * index, `${feature} ${sign}`, {style: "font-size: 18px"})
  }
  const [left, right] = [width / 2 - 102, width / 2 + 102]
  return plot(width, 196, stripes(), ["colour", "shape"].map(verdict), [
    label("middle soft", left, 16, "the play card"),
    label("middle soft", right, 16, "your card"),
    at(left, 96, named(top)),
    at(right, 96, card ? html`<g class="turned">${named(card)}</g>` : tile("face down", 88, 130)),
  ])
}

// The diagram is this large whatever its width, for the cards must fit.
const [WIDE, TALL, RADIUS, APART, MIDDLE] = [600, 392, 150, 78, 190]
const CENTRES = [WIDE / 2 - APART, WIDE / 2 + APART]
const HOMES = [null, [WIDE / 2 - 150, MIDDLE], [WIDE / 2 + 150, MIDDLE], [WIDE / 2, MIDDLE]]

/** For each region, the places where a card lies clear of the circles' edges, the most central first. */
const PLACES = HOMES.map((home, region) => {
  const all = Array.from({length: 21 * 9}, (_, n) => [
    WIDE / 2 + 27 * ((n % 21) - 10),
    MIDDLE + 38 * (Math.floor(n / 21) - 4),
  ])
  const depth = ([x, y], circle) =>
    (RADIUS - Math.hypot(x - CENTRES[circle], y - MIDDLE)) * ((region >> circle) & 1 ? 1 : -1)
  const inside = all.filter(place => depth(place, 0) > 16 && depth(place, 1) > 16)
  const away = ([x, y]) =>
    home ? Math.hypot(x - home[0], 0.7 * (y - home[1])) : -Math.abs(x - WIDE / 2) + 0.1 * Math.abs(y - MIDDLE)
  return inside.filter(([, y]) => !home || y !== MIDDLE).sort((a, b) => away(a) - away(b))
})

/** `cards` are those seen so far. A region is 1 for the first circle, plus 2 for the second. */
export function venn({cards, counts, names, latest, exact}) {
  const total = counts.reduce((sum, count) => sum + count)
  const used = [0, 0, 0, 0]
  const lay = card =>
    html`<g key=${card.name}>${at(
      ...PLACES[card.region][used[card.region]++],
      html`<g class="turned">${face(card, 0.35, card.name === latest && total < 50 ? "face lit" : "face")}</g>`,
    )}</g>`
  const circle = (x, index) =>
    html`<circle class="set" cx=${x} cy=${MIDDLE} r=${RADIUS} style="--colour: var(--character-${1 + 2 * index})"/>`
  const reading = (count, region) => {
    const [x, y] = HOMES[region] ?? [WIDE / 2, TALL - 18]
    const words = `${region ? "" : "neither: "}${total < 100 ? compact(count) : share(count / total, 0)}`
    return html`<g style="transform: translate(${x}px, ${y + 7}px)"><text class="middle strong halo roomy">
      ${total > 0 && words}${exact && html`<tspan class="exact"> ${exact[region]}</tspan>`}</text></g>`
  }
  return plot(WIDE, TALL, stripes(), at(WIDE / 2, TALL / 2, tile("border", WIDE - 4, TALL - 4)), CENTRES.map(circle), [
    names.map((name, index) => label("middle strong roomy", WIDE / 2 + 190 * (index - 0.5), 30, name)),
    cards.map(lay),
    counts.map(reading),
  ])
}
