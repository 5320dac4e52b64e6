// Charts that any lesson can use. Each takes a picture from `pictures.py` and a width, and returns a plot.
import {
  area,
  at,
  box,
  clamp,
  compact,
  dot,
  label,
  line,
  path,
  plot,
  scale,
  segment,
  share,
  ticks,
  tidy,
  xAxis,
  yAxis,
} from "cranium/components/chart"
import {html} from "cranium/components/ui"
import {FOOT, ground, LEFT, spread, titled, upright} from "cranium/lessons/ui/axes"

/** The estimate against the number of trials: on a scale of tenfolds with its interval, or `plain`. */
export function running({points, exact, quantity, axis, plain, funnel = []}, width, {guess, top = 12}) {
  const right = width - 16
  const [trials = 1, value, low = value, high = value] = points.at(-1) ?? []
  const most = Math.max(trials, 10)
  // Close in as the estimate settles, but keep the prediction in view.
  const marks = (trials < 50 ? [value] : [low, high, exact, guess, funnel.length ? 0.5 : null]).filter(Number.isFinite)
  const room = (quantity.high - quantity.low) * (funnel.length ? 0.12 : 0.2)
  const whole = [Math.min(quantity.low, ...marks), Math.max(quantity.high, ...marks)]
  const close = [Math.min(...marks) - room, Math.max(...marks) + room].map(end => clamp(end, ...whole))
  const [floor, roof] = trials < 50 || !marks.length ? whole : close
  const x = plain ? scale(0, most, LEFT, right) : count => scale(0, Math.log(most), LEFT, right)(Math.log(count))
  const y = scale(floor, roof, FOOT, top)
  const level = (look, height, across, words) => [
    segment(`${look} rule`, LEFT, height, right, height),
    label(`${look} halo`, across, height + (height < top + 22 ? 18 : -9), words),
  ]
  const shaded = funnel.length ? funnel.map(([count, ...ends]) => [count, 0.5, ...ends]) : points
  const edge = (list, column) => list.map(point => [x(point[0]), y(point[column])])
  const counts = plain ? ticks(0, most, 5) : Array.from(String(most), (_, power) => 10 ** power)
  const tall = FOOT - top + 4
  return titled(
    width,
    funnel.length ? `${axis} (shaded: luck alone)` : plain ? axis : `${axis} (shaded: 95% interval)`,
    [yAxis(ticks(floor, roof, 5), y, LEFT, right, quantity.unit ? tidy : share), xAxis(counts, x, FOOT, compact)],
    // A plot inside a plot is clipped.
    html`<svg y=${top - 2} width=${width} height=${tall} viewBox="0 ${top - 2} ${width} ${tall}">
      ${(funnel.length > 0 || !plain) && area(funnel.length ? "funnel" : "band", [...edge(shaded, 3), ...edge(shaded, 2).reverse()])}
      ${line("trace", edge(points, 1))}
    </svg>`,
    points.length > 0 && dot("seen", x(trials), y(value), 6),
    Number.isFinite(guess) && level("guess", y(guess), LEFT + 6, "prediction"),
    Number.isFinite(exact) && level("exact end", y(exact), right - 14, "exact"),
  )
}

/** One or more panels of bars, each perhaps with whiskers, exact outlines and a balance point. */
export function bars({panels, labels, axis}, width) {
  const [right, tall] = [width - 10, panels.length > 1 ? 152 : 290]
  const heights = panels.flatMap(({values, exact, intervals}) => [values, exact ?? [], intervals ?? []].flat(2))
  const roof = Math.min(Math.max(...heights) * (panels.length > 1 ? 1.25 : 1.12), 1.2) || 1.2
  const x = scale(-0.5, labels.length - 0.5, LEFT, right)
  const half = Math.min(0.4 * (x(1) - x(0)), 48)
  const panel = ({name, values, exact, intervals, faint = [], mean, first = 0}, index) => {
    const foot = (index + 1) * tall - (name ? 22 : 12)
    const y = scale(0, roof, foot, index * tall + (name ? 20 : 6))
    const pivot = x(Math.min(mean - first, labels.length - 1))
    const column = (look, value, bar) => box(look, x(bar) - half, y(value), x(bar) + half, foot)
    const reading = (value, bar) => {
      const [top, outline] = [y(Math.max(value, intervals?.[bar]?.[1] ?? 0)), y(exact?.[bar] ?? 0)]
      // It clears the exact outline too, unless that is so far up that it would seem to be the outline's.
      const clear = top - outline > 24 ? top : Math.min(top, outline)
      return label("middle halo", x(bar), clear - 6, value ? share(value, half > 20 || value < 0.005 ? 1 : 0) : "")
    }
    const tops = exact?.map((value, bar) => [x(bar), y(value)])
    const outlines = exact?.map((value, bar) => value > 0 && column("exact outline", value, bar))
    return [
      yAxis(ticks(0, Math.min(roof, 1), name ? 3 : 5), y, LEFT, right, share),
      label("strong", LEFT, index * tall + 14, name),
      values.map((value, bar) => column(faint.includes(bar) ? "bar faint" : "bar", value, bar)),
      intervals?.map((ends, bar) => ends && segment("whisker", x(bar), y(ends[0]), x(bar), y(ends[1]))),
      exact && (half > 8 ? outlines : line("exact outline", tops)), // thin bars share one line
      half > 14 && values.map(reading),
      segment("beam", LEFT, foot, right, foot),
      Number.isFinite(mean) && at(pivot, foot + 2, path("pivot", "M0 0l10 15h-20z")),
      Number.isFinite(mean) && label("strong halo", pivot + 13, foot + 17, `mean ${tidy(mean)}`),
    ]
  }
  const base = panels.length * tall + (panels[0].first === undefined ? 6 : panels[0].name ? 12 : 22)
  const every = Math.ceil((labels.length * 26) / (right - LEFT))
  const names = labels.map(
    (words, bar) => (labels.length - 1 - bar) % every === 0 && label("middle", x(bar), base, words),
  )
  return plot(width, base + 24, panels.map(panel), names, label("middle soft", (LEFT + right) / 2, base + 20, axis))
}

/** How many Rallies would be all right or all wrong, if their activities were independent. */
export function shuffles({sticks, seen}, width) {
  const [low, high] = [sticks[0][0], sticks.at(-1)[0]]
  const x = scale(low - 1, high + 1, 16, width - 16)
  const axis = ground(ticks(low, high + 0.5, 7).filter(Number.isInteger), x, 16, width - 16, tidy)
  const ours = upright("seen", x(seen), width, `our class: ${seen}`)
  return titled(width, "All-or-nothing Rallies, if independent", axis, spread(sticks, x), ours)
}

/** Lanes of stacked dots on one axis, crossed by an estimate with its interval, and by the truth. */
export function dots({lanes, band, truth, quantity, label: name}, width) {
  const all = [quantity.low, quantity.high, ...lanes.flatMap(({values}) => values)]
  const [low, high, top] = [Math.min(...all), Math.max(...all), 44]
  const [x, tall] = [scale(low, high, 22, width - 22), (FOOT - top) / lanes.length]
  const format = quantity.unit ? tidy : share
  const lane = ({name, look, values}, index) => {
    const [floor, radius] = [top + tall * (index + 1), lanes.length > 1 || values.length > 60 ? 6.5 : 9]
    const piles = values.map(value => Math.round(x(value) / (2 * radius)))
    const below = piles.map((pile, dot) => piles.slice(0, dot).filter(other => other === pile).length)
    const gap = Math.min(2 * radius, (tall - 30) / (Math.max(...below) + 1))
    const shape = look === "guess" ? "M0-1.3l1.3 1.3L0 1.3-1.3 0z" : "M-1 0a1 1 0 0 0 2 0 1 1 0 0 0-2 0"
    const spot = () => path(look === "guess" ? "spot predicted" : "spot", shape, {transform: `scale(${radius})`})
    const spots = values.map((value, dot) => at(x(value), floor - 1.4 * radius - gap * below[dot], spot()))
    return [segment("beam", x(low), floor, x(high), floor), spots, label("strong halo", 0, floor - tall + 19, name)]
  }
  const shade = band && box("band glide", x(band[1]), top - 4, x(band[2]), FOOT)
  const exact = Number.isFinite(truth) && upright("exact", x(truth), width, `exact ${format(truth)}`, 14, 40)
  const seen = band && upright("seen", x(band[0]), width, `${name} ${format(band[0])}`, 34, 40)
  return plot(width, FOOT + 26, shade, xAxis(ticks(low, high, 6), x, FOOT, format), exact, seen, lanes.map(lane))
}
