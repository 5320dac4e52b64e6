// The class's own charts, for `figure.js`.
import {h} from "cranium/components/dom"
import {at, box, columns, label, line, scale, share, svg, ticks, tidy} from "cranium/lessons/ui/plot"

const [TOP, BOTTOM, RADIUS] = [44, 296, 6.5]

/** Lanes of stacked dots on one axis, crossed by an estimate with its interval, and by the truth. */
function dots({lanes, band, truth, quantity, label: name}, width) {
  const all = [quantity.low, quantity.high, ...lanes.flatMap(({values}) => values)]
  const [low, high] = [Math.min(...all), Math.max(...all)]
  const x = scale(low, high, 22, width - 22)
  const format = quantity.unit ? value => tidy(value) : value => share(value)
  const tall = (BOTTOM - TOP) / lanes.length
  const lane = ({name, look, values}, index) => {
    const floor = TOP + tall * (index + 1)
    const radius = lanes.length > 1 || values.length > 60 ? RADIUS : 1.4 * RADIUS
    const piles = {}
    const places = values.map(value => {
      const pile = Math.round(x(value) / (2 * radius))
      return piles[pile] = (piles[pile] ?? 0) + 1
    })
    const gap = Math.min(2 * radius, (tall - 30) / Math.max(...places))
    const mark = () => look === "guess" ? h("path.spot.predicted", {d: "M0-1.3l1.3 1.3L0 1.3-1.3 0z"}) : h("circle.spot", {r: 1})
    return h("g", {},
      line("beam", [[x(low), floor], [x(high), floor]]),
      h("g", {}, values.map((value, dot) => at(x(value), floor - 1.4 * radius - gap * (places[dot] - 1),
        h("g", {transform: `scale(${radius})`}, mark())))),
      label("start.strong.halo", 0, floor - tall + 19, name))
  }
  const upright = (look, value, top, words) => h("g", {}, Number.isFinite(value) ? [
    line(`${look}.rule`, [[x(value), TOP - 5], [x(value), BOTTOM]]),
    label(`${look}.middle.strong.halo`, Math.min(Math.max(x(value), 60), width - 60), top, `${words} ${format(value)}`),
  ] : [])
  return svg(width, BOTTOM + 26,
    h("g", {}, band ? box("band.glide", x(band[1]), TOP - 5, x(band[2]), BOTTOM) : []),
    columns(ticks(low, high, 6), x, BOTTOM, format),
    upright("exact", truth, 14, "exact"),
    upright("seen", band?.[0], 34, name),
    h("g", {}, lanes.map(lane)))
}

/** What independence would give, with the counts that would be surprising picked out. */
function shuffles({sticks, seen}, width) {
  const x = scale(sticks[0][0] - 1, sticks.at(-1)[0] + 1, 16, width - 16)
  const y = scale(0, Math.max(...sticks.map(([, chance]) => chance)), 278, 40)
  const half = Math.min(0.42 * (x(1) - x(0)), 24)
  return svg(width, 322,
    line("beam", [[16, 278], [width - 16, 278]]),
    columns(ticks(sticks[0][0], sticks.at(-1)[0] + 0.5, 7).filter(Number.isInteger), x, 278, tidy),
    label("middle.soft", width / 2, 316, "All-or-nothing Rallies, if independent"),
    h("g", {}, sticks.map(([count, chance, rare]) => box(rare ? "extreme" : "bar.faint", x(count) - half, y(chance), x(count) + half, 278))),
    line("seen.rule", [[x(seen), 22], [x(seen), 278]]),
    label("middle.strong.halo", Math.min(Math.max(x(seen), 50), width - 50), 16, `our class: ${seen}`))
}

export const CLASS_CHARTS = {dots, shuffles}
