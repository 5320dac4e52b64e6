// Probability on the engine's own picture of the board: a half-circle for each team on each space.
import {h} from "cranium/components/dom"
import {at, box, label, share, svg} from "cranium/lessons/ui/plot"

const [WIDTH, SKY, LARGEST] = [1000, 640, 92]

export function flow({board, names, frames}, _, {frame, backdrop}) {
  if (backdrop.picture !== board) backdrop.innerHTML = backdrop.picture = board
  const spots = [...backdrop.querySelectorAll("[data-space]")].map(({dataset}) => [Number(dataset.x), Number(dataset.y)])
  const {mass} = frames[frame]
  const crowded = spots.length > 20
  const half = (seat, space) => h("path.drop", {
    d: `M0-${LARGEST}a1 1 0 0 ${seat} 0 ${2 * LARGEST}z`,
    fill: `var(--team-${seat})`,
    style: `transform: scale(${Math.sqrt(mass[seat][space]) * (crowded ? 0.9 : 1)})`,
  })
  const least = mass.map(side => Math.max(crowded ? Math.max(...side.slice(0, -1)) : 0, 0.1)) // to get a label
  const figure = (seat, space) => h(`text.onboard.${seat ? "start" : "end"}`, {x: seat ? 4 : -4, y: 8},
    mass[seat][space] >= least[seat] ? share(mass[seat][space], 0) : "")
  const won = (name, seat) => {
    const [left, right] = [seat * 510, seat * 510 + 490]
    return h("g", {},
      box("trough", left, SKY + 52, right, SKY + 76),
      box("filled", left, SKY + 52, left + 490 * mass[seat].at(-1), SKY + 76, {fill: `var(--team-${seat})`}),
      at(left + (seat ? 2 : 18), SKY + 30, h("path", {d: `M0-15a1 1 0 0 ${seat} 0 30z`, fill: `var(--team-${seat})`})),
      label("large", left + 30, SKY + 40, `${name.length > 14 ? `${name.slice(0, 13)}…` : name} have won`),
      label("large.end", right, SKY + 40, share(mass[seat].at(-1))))
  }
  return svg(WIDTH, SKY + 80,
    h("g", {}, spots.map(([x, y], space) => at(x, y, half(0, space), half(1, space)))),
    h("g", {}, spots.map(([x, y], space) => at(x, y, figure(0, space), figure(1, space)))),
    h("g", {}, names.map(won)))
}
