// Each team's chance of winning, drawn only as far as the game has been played.
import {h, percent, piece} from "cranium/components/dom"

const HEIGHT = 140
const PAD = {left: 42, right: 16, top: 12, bottom: 24}
const DASHES = ["", "7 4", "2 4", "10 4 2 4"]

export class Graph {
  constructor() {
    this.tag = h("span.tag")
    this.scores = h("ul.scores")
    this.plot = h("svg.plot", {height: HEIGHT, role: "img", "aria-label": "Chance of winning, turn by turn"})
    this.note = h("p.note")
    this.element = h("section.card.odds", {},
      h("div.heading", {}, h("h2", {}, "Chance of winning"), this.tag), this.scores, this.plot, this.note)
    this.resizes = new ResizeObserver(() => this.shown && this.show(...this.shown))
    this.resizes.observe(this.element)
  }

  /** `odds.chances[n]` holds the teams' chances after n turns; estimates have `lows` and `highs`. */
  show(script, odds, played) {
    this.shown = [script, odds, played]
    const known = odds.chances?.slice(0, played + 1) ?? []
    const now = known[played]
    this.tag.textContent = odds.label ?? "Working…"
    this.note.textContent = odds.note ?? ""
    this.scores.replaceChildren(...script.names.map((name, seat) => {
      const rough = now && odds.lows && odds.lows[played][seat] < odds.highs[played][seat]
      const range = rough && `${percent(odds.lows[played][seat], 0)} to ${percent(odds.highs[played][seat], 0)}`
      return h("li", {}, piece(seat),
        h("span.who", {}, h("b", {title: name}, name), h("span.note", {}, range || script.agents[seat])),
        h("strong", {}, now ? `${rough ? "≈" : ""}${percent(now[seat], rough ? 0 : 1)}` : "…"))
    }))
    this.#draw(script, odds, known)
  }

  #draw(script, odds, known) {
    const width = this.plot.clientWidth
    const span = 20 * Math.max(2, Math.ceil(known.length / 20)) // gives no hint of when it ends
    const x = turn => PAD.left + (width - PAD.left - PAD.right) * turn / span
    const y = chance => PAD.top + (HEIGHT - PAD.top - PAD.bottom) * (1 - chance)
    const points = (rows, seat) => known.map((_, turn) => `${x(turn).toFixed(1)},${y(rows[turn][seat]).toFixed(1)}`)
    const number = turn => turn < known.length ? script.turns[turn - 1]?.number ?? 0 : script.note ? "" : turn
    const axes = [
      [0, 0.5, 1].flatMap(chance => [
        h("line", {x1: x(0), x2: x(span), y1: y(chance), y2: y(chance)}),
        h("text", {x: x(0) - 6, y: y(chance) + 4, "text-anchor": "end"}, percent(chance, 0)),
      ]),
      [0, 1, 2, 3, 4].map(quarter => span * quarter / 4).map(turn =>
        h("text", {x: x(turn), y: HEIGHT - 4, "text-anchor": "middle"}, turn ? `${number(turn)}` : "turn 0")),
    ]
    const lines = !known.length ? [] : script.names.map((_, seat) => {
      const head = piece(seat)
      const at = `translate(${x(known.length - 1)} ${y(known.at(-1)[seat])}) scale(.4)`
      const band = odds.lows && [...points(odds.lows, seat), ...points(odds.highs, seat).reverse()]
      return h("g", {style: `color: var(--team-${seat})`},
        band ? h("path.band", {d: `M${band.join(" ")}z`}) : null,
        h("path.line", {d: `M${points(known, seat).join(" ")}`, "stroke-dasharray": DASHES[seat]}),
        h("g", {transform: at}, ...head.children))
    })
    this.plot.replaceChildren(...axes.flat(), ...lines)
  }
}
