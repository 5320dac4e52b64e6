// How every light chart is drawn: a `Chart` gives a width to a function that returns a `plot` of marks.
// A mark's `look` is its classes, most of which are in chart.css. Marks glide from one drawing to the next.
import {fixed} from "cranium/components/dom"
import {html, useLayoutEffect, useRef, useState} from "cranium/components/ui"

const NARROWEST = 300

/** Beyond the `widest`, a chart is magnified, words and all. Its children lie behind it. */
export function Chart({draw, widest = Infinity, look = "", children, ...rest}) {
  const canvas = useRef()
  const [width, setWidth] = useState(0)
  useLayoutEffect(() => {
    const measure = () => setWidth(canvas.current?.clientWidth ?? 0)
    const observer = new ResizeObserver(() => requestAnimationFrame(measure))
    observer.observe(canvas.current)
    measure()
    return () => observer.disconnect()
  }, [])
  return html`<div class="canvas ${look}" ref=${canvas} ...${rest}>
    ${children}${width > 0 && draw(Math.max(Math.min(width, widest), NARROWEST))}
  </div>`
}

export const plot = (width, height, ...marks) =>
  html`<svg class="chart" viewBox="0 0 ${width} ${height}" aria-hidden="true">${marks}</svg>`

export const scale = (from, to, start, end) => value => start + ((end - start) * (value - from)) / (to - from || 1)

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high)

export const tidy = (value, digits = 2) =>
  (Number(fixed(value, digits)) + 0).toLocaleString("en", {maximumFractionDigits: digits}).replace("-", "−")

export const share = (value, digits = 1) => `${tidy(100 * value, digits)}%`

export const compact = count =>
  count.toLocaleString("en", {notation: count < 10_000 ? "standard" : "compact", maximumFractionDigits: 1})

/** About `count` round numbers between two ends. */
export function ticks(low, high, count) {
  const rough = (high - low) / count
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * [1, 2, 5, 10].find(times => times * power >= rough - 1e-12)
  const first = Math.ceil(low / step - 1e-9)
  return Array.from({length: Math.floor(high / step + 1e-9) - first + 1}, (_, index) => (first + index) * step)
}

export const path = (look, d, more) => html`<path class=${look} d=${d} ...${more}/>`

const through = points => points.map((point, index) => (index ? "L" : "M") + point.map(n => n.toFixed(1))).join("")

export const line = (look, points, more) => path(look, through(points), more)

export const area = (look, points, more) => path(look, through(points).replace(/.$/, "$&z"), more)

export const segment = (look, x1, y1, x2, y2, more) => path(look, `M${x1} ${y1}L${x2} ${y2}`, more)

export const box = (look, left, top, right, bottom, more) =>
  path(look, `M${left} ${top}H${right}V${bottom}H${left}z`, more)

/** Placed by a transform, which unlike x and y can glide. */
export const at = (x, y, ...marks) => html`<g class="at" style="transform: translate(${x}px, ${y}px)">${marks}</g>`

export const label = (look, x, y, words, more) => at(x, y, html`<text class=${look} ...${more}>${words}</text>`)

export const dot = (look, x, y, r = 5) => html`<circle class=${look} cx=${x} cy=${y} r=${r}/>`

/** A rectangle about 0, 0, to be put `at` a place. */
export const tile = (look, width, height, corner = 8) =>
  html`<rect class=${look} x=${-width / 2} y=${-height / 2} width=${width} height=${height} rx=${corner}/>`

/** A grid line and a label at each of the values. */
export const yAxis = (values, y, left, right, format) =>
  values.map(n => [segment("grid", left, y(n), right, y(n)), label("end soft", left - 6, y(n) + 4, format(n))])

/** A tick and a label at each of the values. */
export const xAxis = (values, x, foot, format) =>
  values.map(n => [segment("grid", x(n), foot, x(n), foot + 5), label("middle soft", x(n), foot + 19, format(n))])
