// Line art: pencilled on a pad, with eyes open or shut, or seen through a lens that pulls back.
import {INK, backdrop, clamp, disc, ease, line, mix, newId, path, set, stage, svg, through} from "cranium/cards/shows/scenery"

const LEAD = "#3d3856"
const LIFT = 6 // the pause between strokes, in points

/** A curve that rounds each point off, so that a line is still smooth under the lens. */
function rounded(points) {
  const half = (point, i) => point.map((value, axis) => mix(value, (points[i + 1] ?? point)[axis], 0.5).toFixed(2))
  return `M${points[0]}${points.map((point, i) => `Q${point} ${half(point, i)}`).join("")}`
}

/** A stroke of crayon, or of a pencil that goes over its line twice and never quite alike. */
function stroke({points, colour, shades}, index) {
  const again = points.map(([x, y], i) =>
    [x + 0.55 * Math.sin(i / 7 + index), y + 0.55 * Math.cos(i / 9 + 2 * index)].map(value => +value.toFixed(2)))
  const passes = shades
    ? [[line("", colour, 1.5, {opacity: 0.7}), points]]
    : [[line("", colour ?? LEAD, colour ? 1.5 : 1), points], [line("", LEAD, 0.5, {opacity: 0.6}), again]]
  let drawn = 0
  function draw(count) {
    if (count === drawn) return
    drawn = count
    for (const [pass, along] of passes) set(pass, {d: count ? (shades ? through : rounded)(along.slice(0, count)) : ""})
  }
  return {elements: passes.map(([pass]) => pass), points, shades, draw}
}

/** Shading lies under the lines. */
const picture = (strokes, attributes) =>
  svg("g", attributes, [true, false].flatMap(under => strokes.filter(each => !!each.shades === under).flatMap(each => each.elements)))

const pad = desk => [
  backdrop(desk),
  svg("rect", {x: 12, y: 8, width: 142, height: 108, rx: 4, fill: INK, opacity: 0.18}),
  svg("rect", {x: 10, y: 6, width: 142, height: 108, rx: 4, fill: "#fffdf5"}),
  ...Array.from({length: 14}, (_, i) => [
    disc(16 + 10 * i, 10, 1.4, desk), line(`M${16 + 10 * i} 10q-2.5 -4 0 -8`, "#6e7488", 1.1),
  ]).flat(),
]

const pencil = () => svg("g", {},
  path("M0 0L9 -2.6V2.6z", "#f3d5a5"), path("M0 0L3.2 -.9V.9z", INK),
  path("M9 -2.6h27v5.2H9z", "#fbcd3c"), path("M9 .9h27v1.7H9z", "#e8a820"),
  path("M36 -2.6h3v5.2h-3z", "#b9bfcc"), path("M39 -2.6h2a2.6 2.6 0 0 1 0 5.2h-2z", "#f7869f"))

const artist = eyes => svg("g", {transform: "translate(10 112) scale(.7)"},
  path("M-10 -3l1 -12l8 6zM10 -3l-1 -12l-8 6z", "#f58a33"), disc(0, 0, 10.5, "#f9a552"),
  line(`${eyes}M-3 4.5q1.5 2 3 0q1.5 2 3 0`, INK, 1.1), disc(0, 3, 1.1, "#e5484d"),
  line("M-7 3l-6 -1M-7 5l-6 1.5M7 3l6 -1M7 5l6 1.5", INK, 0.4))

function drawing(show, label, desk, eyes) {
  const strokes = show.strokes.map(stroke), hand = pencil()
  const total = strokes.reduce((sum, {points}) => sum + points.length + LIFT, -LIFT)
  function draw(progress) {
    let left = progress * total, tip = strokes[0].points[0]
    for (const {points, draw} of strokes) {
      const count = clamp(Math.floor(left), 0, points.length)
      draw(count)
      if (count) tip = points[count - 1]
      else if (left > -LIFT) tip = tip.map((from, axis) => mix(from, points[0][axis], ease((left + LIFT) / (LIFT + 1))))
      left -= points.length + LIFT
    }
    set(hand, {transform: progress < 1 ? `translate(${tip}) rotate(-50)` : "translate(75 45) rotate(-90)"})
  }
  const paper = svg("g", {transform: "translate(81 62)"}, picture(strokes), hand)
  return {element: stage(label, pad(desk), artist(eyes), paper), draw}
}

export const cloodle = show =>
  drawing(show, "A drawing appears, stroke by stroke", "#8ec9f5", "M-4 -3v2.5M4 -3v2.5")

export const sensosketch = show =>
  drawing(show, "A drawing made with eyes shut", "#5b4aa8", "M-6.5 -2q2.5 3 5 0M1.5 -2q2.5 3 5 0")

export function zooma({strokes, focus, closeness: [first, last], hue}) {
  const drawn = strokes.map(stroke), magnified = picture(drawn)
  for (const {points, draw} of drawn) draw(points.length)
  const lens = newId()
  const element = stage("A close-up pulls slowly back",
    backdrop(`hsl(${hue} 55% 76%)`),
    svg("clipPath", {id: lens}, disc(80, 60, 54, "white")),
    line("M122 95l11 9", "#9da3b2", 6), line("M133 104l22 18", INK, 10), disc(80, 60, 54, "#fffdf5"),
    svg("g", {"clip-path": `url(#${lens})`}, magnified),
    disc(80, 60, 54, "none", {stroke: INK, "stroke-width": 4}))
  function draw(progress, _, revealed) {
    const closeness = revealed ? 1 : first * (last / first) ** progress
    const [x, y] = focus.map(from => from * (1 - (first / closeness - 1) / (first - 1)))
    set(magnified, {transform: `translate(80 60) scale(${0.92 * closeness}) translate(${-x} ${-y})`})
  }
  return {element, draw}
}
