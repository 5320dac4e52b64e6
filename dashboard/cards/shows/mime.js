// Cameo and Sideshow: a figure acts, and its imaginary props slowly come into view.
import {mimeCostume, puppetCostume} from "cranium/cards/shows/costumes"
import {INK, clamp, disc, ease, line, path, set, stage, svg, through} from "cranium/cards/shows/scenery"
import {joints, poseAt, propLines} from "cranium/cards/shows/skeleton"

const STILL = 1.1 // seconds for each key pose, under reduced motion
const PROP = "#5527c4", FADE = 0.15 // of the time that a drawing takes

const placed = ([[x, y], angle]) => `translate(${x} ${y}) rotate(${-angle})`

function face(nose) {
  const eyes = line("", INK, 1), pupils = path("", INK), mouth = path("", "#a3202f", {stroke: "#a3202f", "stroke-width": 1})
  const tip = disc(0, -1.4, 1.3, nose)
  const cheeks = [-5.6, 5.6].map(x => disc(x, -3, 1.7, "#f7869f", {opacity: 0.55}))
  const element = svg("g", {}, cheeks, eyes, pupils, mouth, tip)
  function draw({turn, face: [smile, open, awake, worry]}) {
    const both = part => [-1, 1].map(side => part(side * 3.6, side)).join("")
    const lids = awake < 0.3 ? both(x => `M${x - 1.7} 1.3q1.7 -1.8 3.4 0`) : ""
    const brows = both((x, side) => `M${x - 1.5 * side} ${4.2 + worry}l${3 * side} ${-1.3 * worry}`)
    const wide = 1.8 + 1.5 * Math.abs(smile), corner = -4.8 + 0.8 * smile, arc = `a1.2 ${1.5 * awake} 0 1 0`
    set(element, {transform: `translate(${4.2 * turn} 0) scale(${1 - 0.25 * Math.abs(turn)} 1)`})
    set(tip, {cx: 4 * turn})
    set(eyes, {d: lids + brows})
    set(pupils, {d: lids ? "" : both(x => `M${x - 1.2} 1${arc} 2.4 0${arc} -2.4 0`)})
    set(mouth, {d: `M${-wide} ${corner}q${wide} ${-2.4 * smile + 3 * open} ${2 * wide} 0q${-wide} ${-2.4 * smile - 5 * open} ${-2 * wide} 0`})
  }
  return {element, draw}
}

function limb(key, costume) {
  const isArm = "LR".includes(key), near = "Rr".includes(key)
  const bones = line("", (isArm ? costume.sleeves : costume.trousers)[+near], isArm ? 3.6 : 4.6)
  const pin = disc(0, 0, 1, costume.pins ?? "none")
  const end = isArm
    ? disc(0, 0, 2.9, costume.hands, {stroke: INK, "stroke-width": 0.7})
    : path("M-3 -2h9q1.5 3.5 -3 4h-6z", costume.shoes, {stroke: costume.shoes})
  function draw(points, {turn}) {
    const [, joint, tip] = points
    const toes = Math.abs(turn) > 0.4 ? Math.sign(turn) : near ? 1 : -1
    const shin = Math.atan2(joint[0] - tip[0], joint[1] - tip[1]) * 180 / Math.PI
    set(bones, {d: through(points)})
    set(pin, {cx: joint[0], cy: joint[1]})
    set(end, {transform: `${placed([tip, shin * clamp(tip[1] / 14)])} scale(${toes} 1)`})
  }
  return {element: svg("g", {}, bones, pin, end), draw}
}

/** `props` go behind the arms, which hold them, and in front of all else. */
function figure(costume, props) {
  const parts = Object.fromEntries([..."LRlr"].map(key => [key, limb(key, costume)]))
  const features = face(costume.nose)
  const body = svg("g", {}, costume.body), head = svg("g", {}, costume.head, features.element)
  const shadow = svg("ellipse", {cy: -2.5, rx: 17, ry: 2, fill: INK, opacity: 0.13})
  function draw(pose, {limbs, anchors}) {
    for (const key in parts) parts[key].draw(limbs[key], pose)
    features.draw(pose)
    set(body, {transform: `${placed(anchors.chest)} scale(${1 - 0.18 * Math.abs(pose.turn)} 1)`})
    set(head, {transform: placed(anchors.head)})
    set(shadow, {cx: anchors.hip[0][0]})
  }
  const {L, R, l, r} = parts
  return {element: svg("g", {}, shadow, l.element, r.element, body, head, props, L.element, R.element), draw}
}

function prop(imagined) {
  // A pale edge keeps the lines clear where they cross the figure.
  const layers = [line("", "white", 2.8), line("", PROP, imagined.taut ? 1 : 1.5)]
  const element = svg("g", {}, layers)
  function draw(pose, {anchors}) {
    const d = propLines(imagined, pose, anchors).map(through).join("")
    for (const layer of layers) set(layer, {d})
  }
  function fade(progress, revealed) {
    set(element, {opacity: revealed ? 1 : clamp((progress - (imagined.after ?? 1)) / FADE)})
  }
  return {element, draw, fade, isScenery: imagined.anchors.join() === "stage"}
}

/** The crossbar follows the puppet, and tips towards the higher hand. */
function strings() {
  const threads = line("", "#8590a8", 0.35), bar = line("", "#8a5a30", 2.4)
  function draw(_, {limbs, anchors}) {
    const x = anchors.chest[0][0], tip = clamp((limbs.R[2][1] - limbs.L[2][1]) / 300, -0.12, 0.12)
    const onBar = along => [x + along, 105 + tip * along]
    const ties = [[-22, limbs.L[2]], [22, limbs.R[2]], [-11, limbs.l[1]], [11, limbs.r[1]], [0, anchors.head[0]]]
    set(threads, {d: ties.map(([along, joint]) => through([onBar(along), joint])).join("")})
    set(bar, {d: through([onBar(-23), onBar(23)]) + through([[x - 3, 102], [x + 5, 112]])})
  }
  return {element: svg("g", {}, threads, bar), draw}
}

function act({poses, props}, costume, rigging, easing, reducedMotion) {
  const imagined = props.map(prop)
  const layer = isScenery => svg("g", {}, imagined.filter(part => part.isScenery === isScenery).map(part => part.element))
  const actor = figure(costume, layer(false))
  const trails = line("", "#f5a623", 1.3, {opacity: 0.6})
  const element = stage(costume.label, costume.theatre,
    svg("g", {transform: "translate(80 109) scale(1 -1)"}, layer(true), rigging.map(part => part.element), trails, actor.element))
  function draw(progress, time, revealed) {
    const pose = poseAt(reducedMotion ? [poses[Math.floor(time / STILL) % poses.length]] : poses, time, easing)
    const skeleton = joints(pose)
    for (const part of [actor, ...rigging, ...imagined]) part.draw(pose, skeleton)
    for (const part of imagined) part.fade(progress, revealed)
    if (reducedMotion) return
    const lately = [0, 1, 2, 3, 4, 5].map(back => joints(poseAt(poses, Math.max(0, time - 0.045 * back), easing)))
    set(trails, {d: [..."LRlr"].map(key => through(lately.map(({limbs}) => limbs[key][2]))).join("")})
  }
  return {element, draw, endless: true}
}

// A tug on a string overshoots a little.
const tug = share => ease(share) + 0.3 * Math.sin(Math.PI * share) ** 2 * share

export const cameo = (show, {reducedMotion}) => act(show, mimeCostume(show.hue), [], ease, reducedMotion)

export const sideshow = (show, {reducedMotion}) => act(show, puppetCostume(show.hue), [strings()], tug, reducedMotion)
