// Probability on the board, and the race to win.
import {
  at,
  box,
  clamp,
  label,
  line,
  path,
  plot,
  scale,
  share,
  ticks,
  tidy,
  xAxis,
  yAxis,
} from "cranium/components/chart"
import {FOOT, LEFT, titled} from "cranium/lessons/ui/axes"

/** A half-circle for each team on each space of the engine's picture of the `board`, which lies behind. */
export function flow({board, names, frames}, _, {frame}) {
  const spots = [...board.matchAll(/data-x="(.+?)" data-y="(.+?)"/g)].map(([, x, y]) => [Number(x), Number(y)])
  const [width, sky, largest, crowded] = [1000, 640, 92, spots.length > 20]
  const team = (mass, seat) => {
    const [fill, left, name] = [`var(--team-${seat})`, seat * 510, names[seat].replace(/^(.{13}).{2,}/, "$1…")]
    const half = (look, r, more) => path(look, `M0-${r}a1 1 0 0 ${seat} 0 ${2 * r}z`, {fill, ...more})
    const size = space => ({style: `transform: scale(${Math.sqrt(mass[space]) * (crowded ? 0.9 : 1)})`})
    return [
      spots.map(([x, y], space) => at(x, y, half("drop", largest, size(space)))),
      box("trough", left, sky + 52, left + 490, sky + 76),
      box("glide", left, sky + 52, left + 490 * mass.at(-1), sky + 76, {fill}),
      at(left + (seat ? 2 : 18), sky + 30, half("", 15)),
      label("large", left + 30, sky + 40, `${name} have won`),
      label("large end", left + 490, sky + 40, share(mass.at(-1))),
    ]
  }
  const readings = (mass, seat) => {
    const least = Math.max(crowded ? Math.max(...mass.slice(0, -1)) : 0, 0.1)
    const [look, aside] = seat ? ["onboard", 4] : ["onboard end", -4]
    return spots.map(([x, y], space) => mass[space] >= least && label(look, x + aside, y + 8, share(mass[space], 0)))
  }
  return plot(width, sky + 80, frames[frame].mass.map(team), frames[frame].mass.map(readings))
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
