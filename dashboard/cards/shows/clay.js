// Sculptorades: each piece drops on as a ball of clay, and is pressed into its shape.
import {INK, backdrop, clamp, ease, mix, newId, path, set, stage, svg, through} from "cranium/cards/shows/scenery"

/** Light from the top left on a softly rounded surface, and a shadow beneath. */
function shading(id, softness) {
  const rim = (offset, colour, opacity, result) => [
    svg("feOffset", {in: "soft", dx: 0.7 * offset, dy: offset, result: "moved"}),
    svg("feFlood", {"flood-color": colour, "flood-opacity": opacity}),
    svg("feComposite", {in2: "moved", operator: "out", result}),
  ]
  const region = {x: "-50%", y: "-50%", width: "200%", height: "200%"}
  return svg("filter", {id, ...region, "color-interpolation-filters": "sRGB"},
    svg("feGaussianBlur", {in: "SourceAlpha", stdDeviation: softness, result: "soft"}),
    rim(-softness, "#3a1638", 0.45, "shade"), rim(softness, "white", 0.45, "light"),
    svg("feMerge", {}, ["light", "shade"].map(layer => svg("feMergeNode", {in: layer}))),
    svg("feComposite", {in2: "SourceGraphic", operator: "atop"}),
    svg("feDropShadow", {dx: 0.2, dy: 0.35 * softness, stdDeviation: 0.35 * softness, "flood-color": INK, "flood-opacity": 0.4}))
}

/** The ball that has an outline's area, with a point for each of the outline's. */
function rolled(outline) {
  const centre = [0, 1].map(axis => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length)
  let area = 0, edge = 0
  outline.forEach(([x, y], i) => {
    const [px, py] = outline.at(i - 1)
    area += (px * y - x * py) / 2
    edge += Math.hypot(x - px, y - py)
  })
  const radius = Math.sqrt(Math.abs(area) / Math.PI)
  const first = Math.atan2(outline[0][1] - centre[1], outline[0][0] - centre[0])
  const ball = outline.map((_, i) => {
    const angle = first + Math.sign(area) * 2 * Math.PI * i / outline.length
    return [centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle)]
  })
  return {ball, radius, thickness: 2 * Math.abs(area) / edge}
}

export function sculptorades({pieces}, {reducedMotion}) {
  const [fine, broad] = [newId(), newId()]
  let total = 0
  const parts = pieces.map(({colour, plain, outline}) => {
    const {ball, radius, thickness} = rolled(outline)
    const element = path("", colour, {filter: `url(#${thickness > 5 ? broad : fine})`})
    const start = total, work = 3 + radius // big pieces take longer
    total += work
    return {element, colour, plain, outline, ball, start, work}
  })
  const element = stage("A clay model takes shape, piece by piece",
    shading(fine, 0.7), shading(broad, 2),
    backdrop("#cdeae6"), path("M0 92h160v28H0z", "#ecd5b0"),
    svg("ellipse", {cx: 80, cy: 107, rx: 62, ry: 10, fill: "#b98b5a"}),
    svg("ellipse", {cx: 80, cy: 104, rx: 62, ry: 10, fill: "#dcb684"}),
    svg("g", {transform: "translate(26 3) scale(1.08)"}, parts.map(part => part.element)))
  function draw(progress, _, revealed) {
    for (const {element, colour, plain, outline, ball, start, work} of parts) {
      let share = progress < 1 ? clamp((progress * total - start) / work) : 1
      if (reducedMotion) share = Math.ceil(share)
      const fall = 110 * (1 - clamp(share / 0.3)) ** 2, pressed = ease(clamp((share - 0.3) / 0.7))
      const points = outline.map(([x, y], i) => [mix(ball[i][0], x, pressed), mix(ball[i][1], y, pressed) - fall])
      set(element, {d: share ? `${through(points)}z` : "", fill: revealed ? colour : plain})
    }
  }
  return {element, draw}
}
