// Charts with axes. Each takes a picture from `pictures.py` and a width, and returns an <svg>.
import {h} from "cranium/components/dom"
import {area, at, box, brief, columns, dot, label, line, rows, scale, share, svg, ticks, tidy} from "cranium/lessons/ui/plot"

const LEFT = 50

/** The estimate against the number of trials, on a scale of tenfolds. */
export function running({points, exact, quantity, axis, funnel = [], strip}, width, {guess}) {
  const [top, bottom, right] = [strip ? 46 : 12, 290, width - 16]
  const [trials = 1, value, low, high] = points.at(-1) ?? []
  const most = Math.max(trials, 10)
  // Close in as the estimate settles, but keep the prediction in view.
  const marks = [low, high, exact, guess, funnel.length ? 0.5 : null].filter(Number.isFinite)
  const room = (quantity.high - quantity.low) * (funnel.length ? 0.12 : 0.2)
  const floor = trials < 50 ? Math.min(quantity.low, value ?? Infinity) : Math.max(Math.min(...marks) - room, Math.min(quantity.low, ...marks))
  const roof = trials < 50 ? Math.max(quantity.high, value ?? -Infinity) : Math.min(Math.max(...marks) + room, Math.max(quantity.high, ...marks))
  const across = scale(0, Math.log(most), LEFT, right)
  const x = count => across(Math.log(count))
  const y = scale(floor, roof, bottom, top)
  const format = quantity.unit ? tidy : share
  const level = (look, height, words, side) => h("g", {}, Number.isFinite(height) ? [
    line(`${look}.rule`, [[LEFT, y(height)], [right, y(height)]]),
    label(`${look}.${side}.halo`, side === "end" ? right - 14 : LEFT + 6, y(height) + (y(height) < top + 22 ? 18 : -9), words),
  ] : [])
  const edge = (list, height) => list.map(point => [x(point[0]), y(height(point))])
  return svg(width, bottom + 42,
    rows(ticks(floor, roof, 5), y, LEFT, right, format),
    columns(Array.from(String(most), (_, power) => 10 ** power), x, bottom, brief),
    label("middle.soft", (LEFT + right) / 2, bottom + 38, `${axis} (shaded: ${funnel.length ? "luck alone" : "95% interval"})`),
    h("svg", {y: top - 2, width, height: bottom - top + 4, viewBox: `0 ${top - 2} ${width} ${bottom - top + 4}`}, // it clips
      funnel.length
        ? area("funnel", [...edge(funnel, ([, reach]) => 0.5 + reach), ...edge(funnel, ([, reach]) => 0.5 - reach).reverse()])
        : area("band", [...edge(points, point => point[3]), ...edge(points, point => point[2]).reverse()]),
      line("trace", edge(points, point => point[1]))),
    h("g", {}, points.length ? dot("seen", x(trials), y(value), 6) : []),
    level("guess", guess, "prediction", "start"),
    level("exact", exact, "exact", "end"),
    h("g", {}, strip ? spins(strip, right) : []))
}

/** The latest spins, newest on the right. A wild shows all four colours. */
function spins(strip, right) {
  const quarter = character => h("path", {d: "M0 0h-10a10 10 0 0 1 10-10z", fill: `var(--character-${character})`, transform: `rotate(${90 * character})`})
  return strip.slice(-Math.floor((right - LEFT) / 22)).map((wild, index) =>
    at(LEFT + 10 + 22 * index, 16, ...wild ? [0, 1, 2, 3].map(quarter) : [h("circle.plain", {r: 5})]))
}

/** One or more panels of bars, each perhaps with whiskers, exact outlines and a balance point. */
export function bars({panels, labels, axis}, width) {
  const [right, tall] = [width - 10, panels.length > 1 ? 152 : 290]
  const heights = panels.flatMap(({values, exact, intervals}) => [...values, ...exact ?? [], ...(intervals ?? []).flat()])
  const roof = Math.min(Math.max(...heights) * (panels.length > 1 ? 1.25 : 1.12), 1.2) || 1.2
  const x = scale(-0.5, labels.length - 0.5, LEFT, right)
  const half = Math.min(0.4 * (x(1) - x(0)), 48)
  const every = Math.ceil(labels.length * 26 / (right - LEFT))
  const panel = ({name, values, exact, intervals, faint = [], mean, first = 0}, index) => {
    const bottom = (index + 1) * tall - (name ? 22 : 12)
    const y = scale(0, roof, bottom, index * tall + (name ? 20 : 6))
    const pivot = x(Math.min(mean - first, labels.length - 1))
    const whisker = (ends, bar) => ends ? line("whisker", ends.map(end => [x(bar), y(end)])) : h("path")
    const clear = bar => { // of the exact outline too, unless that is so far up that the label would seem to be its own
      const top = Math.max(values[bar], intervals?.[bar]?.[1] ?? 0)
      return y(top) - y(exact?.[bar] ?? 0) > 24 ? top : Math.max(top, exact?.[bar] ?? 0)
    }
    const above = bar => y(clear(bar)) - 6
    return h("g", {},
      rows(ticks(0, Math.min(roof, 1), name ? 3 : 5), y, LEFT, right, share),
      label("start.strong", LEFT, index * tall + 14, name ?? ""),
      h("g", {}, values.map((value, bar) => box(faint.includes(bar) ? "bar.faint" : "bar", x(bar) - half, y(value), x(bar) + half, bottom))),
      h("g", {}, (intervals ?? []).map(whisker)),
      h("g", {}, half > 8 // thinner bars share one line
        ? (exact ?? []).map((value, bar) => value ? box("exact.outline", x(bar) - half, y(value), x(bar) + half, bottom) : h("path"))
        : line("exact.outline", (exact ?? []).map((value, bar) => [x(bar), y(value)]))),
      h("g", {}, half > 14 ? values.map((value, bar) => label("middle.halo", x(bar), above(bar), value ? share(value, half > 20 || value < 0.005 ? 1 : 0) : "")) : []),
      line("beam", [[LEFT, bottom], [right, bottom]]),
      h("g", {}, Number.isFinite(mean) ? [
        at(pivot, bottom + 2, h("path.pivot", {d: "M0 0l10 15h-20z"})),
        label("start.strong.halo", pivot + 13, bottom + 17, `mean ${tidy(mean)}`),
      ] : []))
  }
  const base = panels.length * tall + (panels[0].first === undefined ? 6 : panels[0].name ? 12 : 22)
  return svg(width, base + 24,
    ...panels.map(panel),
    h("g", {}, labels.map((words, bar) => label("middle", x(bar), base, (labels.length - 1 - bar) % every ? "" : words))),
    label("middle.soft", (LEFT + right) / 2, base + 20, axis))
}

const chanceAxis = (x, bottom, words) => h("g", {},
  line("beam", [[x(0), bottom], [x(1), bottom]]),
  columns([0, 0.2, 0.4, 0.6, 0.8, 1], x, bottom, share),
  label("middle.soft", x(0.5), bottom + 38, words))

const upright = (look, x, bottom, words) => [line(`${look}.rule`, [[x, 20], [x, bottom]]), label(`${look}.middle.halo`, x, 14, words)]

/** A stack of intervals, the newest on top. */
export function intervals({intervals, exact}, width) {
  const [x, bottom] = [scale(0, 1, 24, width - 24), 296]
  const gap = Math.min(22, 270 / intervals.length)
  return svg(width, bottom + 42,
    chanceAxis(x, bottom, "Chance of success"),
    h("g", {}, intervals.map(([value, low, high], index) => {
      const y = bottom - gap * (index + 0.7)
      const missed = exact !== null && !(low <= exact && exact <= high)
      return h(missed ? "g.missed" : "g", {},
        line("interval", [[x(low), y], [x(high), y]], {"stroke-width": Math.min(gap / 2, 6)}),
        dot("seen", x(value), y, Math.min(gap / 2, 6)),
        label("end", x(low) - 6, y + 5, missed ? "✗" : ""))
    })),
    h("g", {}, exact === null ? [] : upright("exact", x(exact), bottom, "truth")))
}

/** One frame of a belief about a chance, with its middle 95% shaded. */
export function belief({frames}, width, {frame}) {
  const [x, bottom] = [scale(0, 1, 24, width - 24), 270]
  const y = scale(0, Math.max(...frames.slice(frame, frame + 1).concat(frames.at(-1)).flatMap(({curve}) => curve)), bottom, 14)
  const shape = ({curve}, from = 0, to = 1) => curve.map((_, index) => {
    const step = Math.min(Math.max(index, Math.round(from * (curve.length - 1))), Math.round(to * (curve.length - 1)))
    return [x(step / (curve.length - 1)), Math.max(y(curve[step]), 4)]
  })
  const middle = shape(frames[frame], ...frames[frame].ends)
  return svg(width, bottom + 42,
    chanceAxis(x, bottom, "What their true chance might be"),
    area("band.glide", [[middle[0][0], bottom], ...middle, [middle.at(-1)[0], bottom]]),
    line("trace.glide", shape(frames[frame])),
    h("g", {}, frames.slice(Math.max(frame - 4, 0), frame).map(earlier => line("ghost", shape(earlier)))))
}

/** How even teams would split the games, with the splits as extreme as the one seen picked out. */
export function luck({sticks, seen, label: words}, width) {
  const bottom = 278
  const reach = 1.08 * Math.max(...sticks.map(([split]) => Math.abs(split - 0.5)), Math.abs((seen ?? 1) - 0.5))
  const x = scale(0.5 - reach, 0.5 + reach, 40, width - 40)
  const half = sticks.length > 1 ? Math.min(Math.max(0.42 * (x(sticks[1][0]) - x(sticks[0][0])), 0.6), 16) : 0
  return svg(width, bottom + 42,
    line("beam", [[16, bottom], [width - 16, bottom]]),
    columns(ticks(0.5 - reach, 0.5 + reach, width / 90), x, bottom, share),
    label("middle.soft", width / 2, bottom + 38, "First team’s share, if the teams were even"),
    h("g", {}, sticks.map(([split, height, extreme]) =>
      box(extreme ? "extreme" : "bar.faint", x(split) - half, bottom - 246 * height, x(split) + half, bottom))),
    h("g", {}, seen === null ? [] : upright("seen", x(seen), bottom, words)))
}

/** The share of games that each team has won by each turn. */
export function race({curves, exact, names}, width) {
  const [right, bottom, turns] = [width - 16, 290, curves[0].length - 1]
  const [x, y] = [scale(0, turns, LEFT, right), scale(0, 1, bottom, 12)]
  const path = curve => curve.map((value, turn) => [x(turn), y(value)])
  const leader = curves[0].at(-1) >= curves[1].at(-1) ? 0 : 1
  return svg(width, bottom + 42,
    rows(ticks(0, 1, 5), y, LEFT, right, share),
    columns(ticks(0, turns, 6), x, bottom, tidy),
    label("middle.soft", (LEFT + right) / 2, bottom + 38, "Turns played"),
    ...curves.map((curve, seat) => h("g", {},
      line("trace.glide", path(curve), {style: `stroke: var(--team-${seat}); stroke-width: 5`}),
      label("end.strong.halo", right, Math.min(Math.max(y(curve.at(-1)) + (seat === leader ? -12 : 22), 14), bottom - 8), curve.at(-1) ? names[seat] : ""))),
    h("g", {}, (exact ?? []).map(curve => line("exact.rule", path(curve)))))
}
