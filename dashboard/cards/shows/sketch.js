// Line art: pencilled on a pad, with eyes open or shut, or seen through a lens that pulls back.
import {INK, backdrop, disc, ease, line, mix, newId, path, set, stage, svg, through} from "cranium/cards/shows/scenery"

const STEP = 0.25 // between the points of a line, in the icon's 24 units

/** A stroke as lines of evenly spaced points: more than one where the pencil lifts. */
function trace(d) {
  const stroke = svg("path", {d})
  const length = stroke.getTotalLength(), steps = Math.max(1, Math.ceil(length / STEP))
  const lines = []
  for (let step = 0, last; step <= steps; step++) {
    const {x, y} = stroke.getPointAtLength(length * step / steps)
    if (!last || Math.hypot(x - last[0], y - last[1]) > 1.5 * STEP) lines.push([])
    lines.at(-1).push(last = [x, y])
  }
  return lines
}

/** The point that lies a `share` of the way along these paths, taken end to end. */
function pointAlong(paths, share) {
  const lengths = paths.map(each => each.getTotalLength())
  let left = share * lengths.reduce((sum, length) => sum + length), index = 0
  while (index < paths.length - 1 && left > lengths[index]) left -= lengths[index++]
  const {x, y} = paths[index].getPointAtLength(left)
  return [x, y]
}

function pencilled({strokes, drifts, tremor}) {
  const stray = ([x0, y0, x1, y1], points) => points.map(([x, y], i) => {
    const along = i / Math.max(points.length, 24)
    return [
      80 + 3.6 * (x - 12 + mix(x0, x1, along) + tremor * Math.sin(i / 2.9 + 40 * x0)),
      63 + 3.6 * (y - 12 + mix(y0, y1, along) + tremor * Math.sin(i / 3.7 + 40 * y0)),
    ]
  })
  // People draw the outline first and the details last.
  return strokes.flatMap((d, i) => trace(d).map(points => stray(drifts[i], points)))
    .sort((a, b) => b.length - a.length)
}

const pad = desk => [
  backdrop(desk),
  svg("rect", {x: 24, y: 10, width: 116, height: 107, rx: 4, fill: INK, opacity: 0.18}),
  svg("rect", {x: 22, y: 8, width: 116, height: 107, rx: 4, fill: "#fffdf5"}),
  ...Array.from({length: 11}, (_, i) => [
    disc(30 + 10 * i, 12.5, 1.4, desk), line(`M${30 + 10 * i} 12.5q-2.5 -4 0 -8`, "#6e7488", 1.1),
  ]).flat(),
]

const pencil = () => svg("g", {},
  path("M0 0L9 -2.6V2.6z", "#f3d5a5"), path("M0 0L3.2 -.9V.9z", INK),
  path("M9 -2.6h27v5.2H9z", "#fbcd3c"), path("M9 .9h27v1.7H9z", "#e8a820"),
  path("M36 -2.6h3v5.2h-3z", "#b9bfcc"), path("M39 -2.6h2a2.6 2.6 0 0 1 0 5.2h-2z", "#f7869f"))

const artist = eyes => svg("g", {transform: "translate(14 104)"},
  path("M-10 -3l1 -12l8 6zM10 -3l-1 -12l-8 6z", "#f58a33"), disc(0, 0, 10.5, "#f9a552"),
  line(`${eyes}M-3 4.5q1.5 2 3 0q1.5 2 3 0`, INK, 1.1), disc(0, 3, 1.1, "#e5484d"),
  line("M-7 3l-6 -1M-7 5l-6 1.5M7 3l6 -1M7 5l6 1.5", INK, 0.4))

function drawing(show, label, desk, eyes) {
  const lines = pencilled(show)
  const lift = 8 // the pause between lines, in points
  const total = lines.reduce((sum, points) => sum + points.length + lift, -lift)
  const marks = line("", "#3d3856", 2.6), hand = pencil()
  function draw(progress) {
    let left = progress * total, tip = lines[0][0], d = ""
    for (const points of lines) {
      if (left < 1) {
        tip = tip.map((from, axis) => mix(from, points[0][axis], ease((left + lift) / (lift + 1))))
        break
      }
      const drawn = points.slice(0, left)
      d += through(drawn)
      tip = drawn.at(-1)
      if (left < points.length) break
      left -= points.length + lift
    }
    set(marks, {d})
    set(hand, {transform: progress < 1 ? `translate(${tip}) rotate(-50)` : "translate(146 104) rotate(-84)"})
  }
  return {element: stage(label, pad(desk), artist(eyes), marks, hand), draw}
}

export const cloodle = show =>
  drawing(show, "A drawing appears, stroke by stroke", "#8ec9f5", "M-4 -3v2.5M4 -3v2.5")

export const sensosketch = show =>
  drawing(show, "A drawing made with eyes shut", "#5b4aa8", "M-6.5 -2q2.5 3 5 0M1.5 -2q2.5 3 5 0")

export function zooma({strokes, focus, hue}) {
  const picture = svg("g", {}, strokes.map(d => line(d, `hsl(${hue} 70% 28%)`, 1.3)))
  const start = pointAlong([...picture.children], focus)
  const lens = newId()
  const element = stage("A close-up pulls slowly back",
    backdrop(`hsl(${hue} 55% 76%)`),
    svg("clipPath", {id: lens}, disc(80, 60, 54, "white")),
    line("M122 95l11 9", "#9da3b2", 6), line("M133 104l22 18", INK, 10), disc(80, 60, 54, "#fffdf5"),
    svg("g", {"clip-path": `url(#${lens})`}, picture),
    disc(80, 60, 54, "none", {stroke: INK, "stroke-width": 4}))
  function draw(progress) {
    const closeness = 9 ** (1 - progress)
    const [x, y] = start.map(from => mix(from, 12, (1 / closeness - 1 / 9) * 9 / 8))
    set(picture, {transform: `translate(80 60) scale(${3.5 * closeness}) translate(${-x} ${-y})`})
  }
  return {element, draw}
}
