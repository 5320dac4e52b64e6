// Paper or clay. It shows the strokes that pads.py holds, and sends those of a performer's finger.
import {sleep} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useLayoutEffect, useRef, useState} from "cranium/components/ui"
import {Clay} from "cranium/table/clay"

const [WIDTH, HEIGHT] = [800, 600]
const LONGEST = 64 // points in a stroke
const LEAST_MOVE = 3
const GAP_MS = 30 // between strokes sent
const INKS = {Black: "#1b1240", Red: "#d92640", Blue: "#1f6fe0", Green: "#12944f", Yellow: "#f0ae00"}

class Paper {
  static TOOLS = Object.keys(INKS)

  constructor(canvas) {
    this.context = Object.assign(canvas, {width: WIDTH, height: HEIGHT}).getContext("2d")
    Object.assign(this.context, {lineWidth: 8, lineCap: "round"})
  }

  clear() {
    this.context.clearRect(0, 0, WIDTH, HEIGHT)
  }

  move(tool, _, from, [x, y]) {
    this.context.strokeStyle = Object.values(INKS)[tool]
    this.context.beginPath()
    this.context.moveTo(...from)
    this.context.lineTo(x + 0.01, y) // Safari draws no dot for a line of no length
    this.context.stroke()
  }

  show() {}
}

/** Keeps a surface in step with a list of strokes. It starts again only if it cannot take lines back. */
function follower(surface) {
  let shown = null
  return strokes => {
    const moves = strokes.flatMap(({tool, begins, points}) =>
      points.slice(1).map((point, at) => [tool, begins && !at, points[at], point]),
    )
    const differs = () => `${moves[shown.length - 1]}` !== `${shown.at(-1)}`
    while (shown && differs() && surface.takeBack?.())
      shown.length = shown.map(([, begins]) => begins).lastIndexOf(true)
    if (!shown || differs()) {
      surface.clear()
      shown = []
    }
    for (const move of moves.slice(shown.length)) surface.move(...move)
    surface.show()
    shown = moves
  }
}

/** Cuts a finger's path into strokes. It sends the next as soon as the last has been answered. */
class Finger {
  stroke = null // not yet sent
  #pointer = null
  #sending = false

  constructor(send, moved) {
    Object.assign(this, {send, moved})
  }

  down(event, tool) {
    if (this.stroke || event.button) return
    event.currentTarget.setPointerCapture(event.pointerId)
    this.#pointer = event.pointerId
    this.stroke = {tool, begins: true, points: [place(event), place(event)]}
    this.#stream()
  }

  move(event) {
    if (!this.stroke || event.pointerId !== this.#pointer) return
    const [[x, y], [lastX, lastY]] = [place(event), this.stroke.points.at(-1)]
    if (Math.hypot(x - lastX, y - lastY) < LEAST_MOVE) return
    if (this.stroke.points.push([x, y]) === LONGEST) this.#flush()
    this.#stream()
  }

  up(event) {
    if (event.pointerId !== this.#pointer) return
    if (this.stroke?.points.length > 1) this.#flush()
    this.stroke = null
  }

  async #stream() {
    this.moved()
    if (this.#sending) return
    this.#sending = true
    while (this.stroke?.points.length > 1) await Promise.all([this.#flush(), sleep(GAP_MS)])
    this.#sending = false
  }

  #flush() {
    const {stroke} = this
    this.stroke = {tool: stroke.tool, begins: false, points: stroke.points.slice(-1)}
    return this.send(stroke)
  }
}

function place({clientX, clientY, currentTarget}) {
  const {left, top, width, height} = currentTarget.getBoundingClientRect()
  const within = (share, most) => Math.round(most * Math.min(Math.max(share, 0), 1))
  return [within((clientX - left) / width, WIDTH), within((clientY - top) / height, HEIGHT)]
}

/** `pad` is [card, team]. Only a pad that is `mine` takes a finger, and a `blind` one shows nothing. */
export function Pad({room, deal, pad, clay, mine, blind, label, children}) {
  const Surface = clay ? Clay : Paper
  const [tool, setTool] = useState(0)
  const [canvas, follow, paint, finger] = [useRef(), useRef(), useRef(), useRef()]
  const saved = () => room.parts[`pad ${pad[1]}`]
  finger.current ??= new Finger(
    stroke => room.send("draw", {deal, pad, stroke}),
    () => paint.current(),
  )
  paint.current = () => {
    const sent = room.pending.filter(one => one.do === "draw" && one.deal === deal && `${one.pad}` === `${pad}`)
    const strokes = [...saved(), ...sent.map(one => one.stroke), finger.current.stroke].filter(Boolean)
    follow.current ??= follower(new Surface(canvas.current))
    follow.current(blind ? [] : strokes)
  }
  useLayoutEffect(() => paint.current())

  const touch = mine && {
    onPointerDown: event => finger.current.down(event, tool),
    onPointerMove: event => finger.current.move(event),
    onPointerUp: event => finger.current.up(event),
    onPointerCancel: event => finger.current.up(event),
  }
  const pick = (name, index) =>
    html`<${Button} look=${clay ? "pill" : "ink"} style="--ink: ${INKS[name]}" aria-label=${name}
      aria-pressed=${index === tool} onClick=${() => setTool(index)}>${clay && name}<//>`
  const rubOut = whole => () => room.send("rub out", {deal, pad, whole})
  return html`<figure class="pad ${clay ? "clay" : ""} ${mine ? "mine" : ""} ${blind ? "blind" : ""}">
    ${children}
    <div class="sheet">
      <canvas ref=${canvas} role="img" aria-label=${label} data-lines=${saved().filter(one => one.begins).length} ...${touch}/>
      ${blind && html`<p>Draw here. Only the others can see it.</p>`}
    </div>
    ${
      mine &&
      html`<div class="tools">
        ${!blind && Surface.TOOLS.map(pick)}
        ${!blind && html`<${Button} aria-label="Take back a line" data-repeats onClick=${rubOut(false)}>↶<//>`}
        <${Button} onClick=${rubOut(true)}>Wipe<//>
      </div>`
    }
  </figure>`
}
