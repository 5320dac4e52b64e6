// What the charts are drawn with: scales, axes and a few marks.
import {h} from "cranium/components/dom"

export const scale = (from, to, start, end) => value => start + (end - start) * (value - from) / (to - from || 1)

export const tidy = (value, digits = 2) =>
  (Number(value.toFixed(digits)) + 0).toLocaleString("en", {maximumFractionDigits: digits}).replace("-", "−")

export const share = (value, digits = 1) => `${tidy(100 * value, digits)}%`

export const brief = count => count.toLocaleString("en", {notation: count < 10_000 ? "standard" : "compact", maximumFractionDigits: 1})

/** About `count` round numbers between two ends. */
export function ticks(low, high, count) {
  const rough = (high - low) / count
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * [1, 2, 5, 10].find(times => times * power >= rough - 1e-12)
  const first = Math.ceil(low / step - 1e-9)
  return Array.from({length: Math.floor(high / step + 1e-9) - first + 1}, (_, index) => (first + index) * step)
}

const spell = points => points.map(point => point.map(value => value.toFixed(1))).join("L")

export const line = (look, points, more = {}) => h(`path.${look}`, {d: points.length ? `M${spell(points)}` : "", ...more})

export const area = (look, points, more = {}) => h(`path.${look}`, {d: points.length ? `M${spell(points)}z` : "", ...more})

export const box = (look, left, top, right, bottom, more) =>
  area(look, [[left, top], [right, top], [right, bottom], [left, bottom]], more)

/** Placed by a transform, which unlike x and y can glide. */
export const at = (x, y, ...children) => h("g.at", {style: `transform: translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`}, children)

export const label = (look, x, y, words) => at(x, y, h(`text.${look}`, {}, words))

export const dot = (look, x, y, r = 5) => at(x, y, h(`circle.${look}`, {r}))

export const rows = (values, y, left, right, format) => h("g.axis", {}, values.map(value =>
  h("g", {}, line("grid", [[left, y(value)], [right, y(value)]]), label("end", left - 6, y(value) + 4, format(value)))))

export const columns = (values, x, bottom, format) => h("g.axis", {}, values.map(value =>
  h("g", {}, line("grid", [[x(value), bottom], [x(value), bottom + 5]]), label("middle", x(value), bottom + 19, format(value)))))

export const svg = (width, height, ...children) => h("svg.chart", {viewBox: `0 0 ${width} ${height}`, "aria-hidden": true}, children)

/** Make `old` look like `fresh`, keeping its elements so that CSS transitions carry them there. */
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh)
  if (old.nodeType === Node.TEXT_NODE) return void (old.data = fresh.data)
  for (const {name} of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name)
  for (const {name, value} of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value)
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]]
  olds.forEach((child, index) => index < news.length ? morph(child, news[index]) : child.remove())
  old.append(...news.slice(olds.length))
}
