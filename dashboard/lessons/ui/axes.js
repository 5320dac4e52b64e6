// What the charts with axes share.
import {box, clamp, label, plot, scale, segment, share, ticks, xAxis} from "cranium/components/chart"

export const [LEFT, FOOT] = [50, 290]

/** A plot that has the name of its x axis at its foot. */
export const titled = (width, title, ...marks) =>
  plot(width, FOOT + 42, marks, label("middle soft", width / 2, FOOT + 38, title))

export const ground = (values, x, left, right, format) => [
  segment("beam", left, FOOT, right, FOOT),
  xAxis(values, x, FOOT, format),
]

export const chanceAxis = x => ground(ticks(0, 1, 5), x, x(0), x(1), share)

/** A line across the chart at one value, named at its top. */
export function upright(look, x, width, words, top = 14, start = 20) {
  const name = label(`${look} middle strong halo`, clamp(x, 60, width - 60), top, words)
  return [segment(`${look} rule`, x, start, x, FOOT), name]
}

/** What luck alone would give, with the surprising results picked out. */
export function spread(sticks, x) {
  const y = scale(0, Math.max(...sticks.map(([, height]) => height)), FOOT, 36)
  const half = sticks.length > 1 ? clamp(0.42 * (x(sticks[1][0]) - x(sticks[0][0])), 0.6, 20) : 20
  return sticks.map(([n, height, rare]) =>
    box(rare ? "bar extreme" : "bar faint", x(n) - half, y(height), x(n) + half, FOOT),
  )
}

export const sum = values => values.reduce((total, value) => total + value, 0)
