// Charts with axes. Each takes a picture from `pictures.py` and a width, and returns a plot.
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

const [LEFT, FOOT] = [50, 290]

/** A plot that has the name of its x axis at its foot. */
const titled = (width, title, ...marks) =>
  plot(width, FOOT + 42, marks, label("middle soft", width / 2, FOOT + 38, title))

const ground = (values, x, left, right, format) => [
  segment("beam", left, FOOT, right, FOOT),
  xAxis(values, x, FOOT, format),
]

const chanceAxis = x => ground(ticks(0, 1, 5), x, x(0), x(1), share)

/** A line across the chart at one value, named at its top. */
function upright(look, x, width, words, top = 14, start = 20) {
  const name = label(`${look} middle strong halo`, clamp(x, 60, width - 60), top, words)
  return [segment(`${look} rule`, x, start, x, FOOT), name]
}

/** The estimate against the number of trials, on a scale of tenfolds. */
export function running({points, exact, quantity, axis, funnel = [], strip}, width, {guess}) {
  const [top, right] = [strip ? 46 : 12, width - 16]
  const [trials = 1, value, low, high] = points.at(-1) ?? []
  const most = Math.max(trials, 10)
  // Close in as the estimate settles, but keep the prediction in view.
  const marks = (trials < 50 ? [value] : [low, high, exact, guess, funnel.length ? 0.5 : null]).filter(Number.isFinite)
  const room = (quantity.high - quantity.low) * (funnel.length ? 0.12 : 0.2)
  const whole = [Math.min(quantity.low, ...marks), Math.max(quantity.high, ...marks)]
  const close = [Math.min(...marks) - room, Math.max(...marks) + room].map(end => clamp(end, ...whole))
  const [floor, roof] = trials < 50 || !marks.length ? whole : close
  const x = count => scale(0, Math.log(most), LEFT, right)(Math.log(count))
  const y = scale(floor, roof, FOOT, top)
  const level = (look, height, across, words) => [
    segment(`${look} rule`, LEFT, height, right, height),
    label(`${look} halo`, across, height + (height < top + 22 ? 18 : -9), words),
  ]
  const shaded = funnel.length ? funnel.map(([count, reach]) => [count, 0.5, 0.5 - reach, 0.5 + reach]) : points
  const edge = (list, column) => list.map(point => [x(point[0]), y(point[column])])
  const tenfolds = Array.from(String(most), (_, power) => 10 ** power)
  const tall = FOOT - top + 4
  return titled(
    width,
    `${axis} (shaded: ${funnel.length ? "luck alone" : "95% interval"})`,
    [yAxis(ticks(floor, roof, 5), y, LEFT, right, quantity.unit ? tidy : share), xAxis(tenfolds, x, FOOT, compact)],
    // A plot inside a plot is clipped.
    html`<svg y=${top - 2} width=${width} height=${tall} viewBox="0 ${top - 2} ${width} ${tall}">
      ${area(funnel.length ? "funnel" : "band", [...edge(shaded, 3), ...edge(shaded, 2).reverse()])}
      ${line("trace", edge(points, 1))}
    </svg>`,
    points.length > 0 && dot("seen", x(trials), y(value), 6),
    Number.isFinite(guess) && level("guess", y(guess), LEFT + 6, "prediction"),
    Number.isFinite(exact) && level("exact end", y(exact), right - 14, "exact"),
    strip?.slice(-Math.floor((right - LEFT) / 22)).map((wild, index) => spin(wild, LEFT + 10 + 22 * index)),
  )
}

/** A wild shows all four colours. */
function spin(wild, x) {
  const turned = index => ({fill: `var(--character-${index})`, transform: `rotate(${90 * index})`})
  const quarters = [0, 1, 2, 3].map(index => path("", "M0 0h-10a10 10 0 0 1 10-10z", turned(index)))
  return wild ? at(x, 16, quarters) : dot("plain", x, 16)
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

/** A stack of intervals, the newest on top. */
export function intervals({intervals, exact}, width) {
  const [x, gap] = [scale(0, 1, 24, width - 24), Math.min(22, 264 / intervals.length)]
  const interval = ([value, low, high], index) => {
    const [y, size] = [FOOT - gap * (index + 0.7), Math.min(gap / 2, 6)]
    const missed = exact !== null && !(low <= exact && exact <= high)
    return html`<g class=${missed ? "missed" : ""}>
      ${segment("interval", x(low), y, x(high), y, {"stroke-width": size})}
      ${dot("seen", x(value), y, size)}${missed && label("end", x(low) - 6, y + 5, "✗")}
    </g>`
  }
  const truth = exact !== null && upright("exact", x(exact), width, "truth")
  return titled(width, "Chance of success", chanceAxis(x), intervals.map(interval), truth)
}

/** One frame of a belief about a chance, with its middle 95% shaded. */
export function belief({frames}, width, {frame}) {
  const x = scale(0, 1, 24, width - 24)
  const y = scale(0, Math.max(...frames[frame].curve, ...frames.at(-1).curve), FOOT, 14)
  const shape = ({curve}, from = 0, to = 1) => {
    const last = curve.length - 1
    const steps = curve.map((_, step) => clamp(step, Math.round(from * last), Math.round(to * last)))
    return steps.map(step => [x(step / last), Math.max(y(curve[step]), 4)])
  }
  const middle = shape(frames[frame], ...frames[frame].ends)
  const band = area("band glide", [[middle[0][0], FOOT], ...middle, [middle.at(-1)[0], FOOT]])
  const ghosts = frames.slice(Math.max(frame - 4, 0), frame).map(earlier => line("trace ghost", shape(earlier)))
  const now = line("trace glide", shape(frames[frame]))
  return titled(width, "What their true chance might be", chanceAxis(x), band, now, ghosts)
}

/** What luck alone would give, with the surprising results picked out. */
function spread(sticks, x) {
  const y = scale(0, Math.max(...sticks.map(([, height]) => height)), FOOT, 36)
  const half = sticks.length > 1 ? clamp(0.42 * (x(sticks[1][0]) - x(sticks[0][0])), 0.6, 20) : 20
  return sticks.map(([n, height, rare]) =>
    box(rare ? "bar extreme" : "bar faint", x(n) - half, y(height), x(n) + half, FOOT),
  )
}

/** How even teams would split the games. */
export function luck({sticks, seen, label: words}, width) {
  const reach = 1.08 * Math.max(...sticks.map(([split]) => Math.abs(split - 0.5)), Math.abs((seen ?? 1) - 0.5))
  const x = scale(0.5 - reach, 0.5 + reach, 40, width - 40)
  const axis = ground(ticks(0.5 - reach, 0.5 + reach, width / 90), x, 16, width - 16, share)
  const ours = seen !== null && upright("seen", x(seen), width, words)
  return titled(width, "First team’s share, if the teams were even", axis, spread(sticks, x), ours)
}

/** How many Rallies would be all right or all wrong, if their activities were independent. */
export function shuffles({sticks, seen}, width) {
  const [low, high] = [sticks[0][0], sticks.at(-1)[0]]
  const x = scale(low - 1, high + 1, 16, width - 16)
  const axis = ground(ticks(low, high + 0.5, 7).filter(Number.isInteger), x, 16, width - 16, tidy)
  const ours = upright("seen", x(seen), width, `our class: ${seen}`)
  return titled(width, "All-or-nothing Rallies, if independent", axis, spread(sticks, x), ours)
}

/** The share of games that each team has won by each turn. */
export function race({curves, exact, names}, width) {
  const [right, turns] = [width - 16, curves[0].length - 1]
  const [x, y] = [scale(0, turns, LEFT, right), scale(0, 1, FOOT, 12)]
  const points = curve => curve.map((value, turn) => [x(turn), y(value)])
  const leader = curves[0].at(-1) >= curves[1].at(-1) ? 0 : 1
  const team = (curve, seat) => {
    const height = clamp(y(curve.at(-1)) + (seat === leader ? -12 : 22), 14, FOOT - 8)
    const trace = line("trace glide", points(curve), {style: `stroke: var(--team-${seat}); stroke-width: 5`})
    return [trace, curve.at(-1) > 0 && label("end strong halo", right, height, names[seat])]
  }
  const axes = [yAxis(ticks(0, 1, 5), y, LEFT, right, share), xAxis(ticks(0, turns, 6), x, FOOT, tidy)]
  const truths = exact?.map(curve => line("exact rule", points(curve)))
  return titled(width, "Turns played", axes, curves.map(team), truths)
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
