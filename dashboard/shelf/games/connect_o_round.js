// The tower is a ring of flat columns. Its `curl` runs from 1, closed, to 0, unrolled.
import {h, piece, reducedMotion} from "cranium/components/dom"
import {rove} from "cranium/shelf/motion"

const DRAG_PIXELS = 8
const GIRTH = 1.75 // how much wider a column is when the tower is closed

let unrolled = false // lasts from game to game

/** `offset` brought within half a turn either way. */
const nearest = (offset, count) => offset - count * Math.floor(offset / count + 0.5)

export class Board {
  constructor(table, {scene}) {
    Object.assign(this, {table, wrap: scene.wrap, rows: scene.rows, count: scene.columns.length})
    this.middle = (this.count - 1) / 2
    this.pose = {curl: Number(this.wrap && !unrolled), front: this.wrap && !unrolled ? Math.floor(this.middle) : this.middle}
    this.goal = {...this.pose}
    this.columns = scene.columns.map((_, column) =>
      h("button.chute", {type: "button", onclick: event => this.dragged && event.detail || this.#choose(column)},
        h("span.number", {}, `${column + 1}`), h("span.tokens"), h("span.holes")))
    this.ring = h("div.ring", {role: "group", "aria-label": "Tower"}, this.columns)
    this.map = scene.columns.map((_, column) => h("span", {onclick: () => this.#face(column)}))
    this.unroll = h("button", {type: "button", onclick: () => this.#toggle()})
    const spin = (label, arrow, by) =>
      h("button", {type: "button", "data-repeats": "", "aria-label": label, onclick: () => this.#face(this.goal.front + by)}, arrow)
    this.view = h("div.view", {onpointerdown: event => this.#drag(event)}, this.ring)
    this.element = h(this.count > 8 ? "div.tower.broad" : "div.tower", {style: `--rows: ${this.rows}; --columns: ${this.count}`}, this.view,
      this.wrap && h("div.map", {"aria-hidden": true}, this.map),
      this.wrap && h("div.spin", {}, spin("Spin left", "◀", -1), this.unroll, spin("Spin right", "▶", 1)))
    rove(this.columns, 0, column => this.goal.curl && this.#face(column))
    this.resizes = new ResizeObserver(() => this.#place())
    this.resizes.observe(this.view)
  }

  remove() {
    this.resizes.disconnect()
  }

  key({key}) {
    if (/^\d$/.test(key)) this.#type(key)
    else this.typed = ""
    if (key.toLowerCase() === "u" && this.wrap) this.#toggle()
  }

  async show({scene, step, names, movers: [seat]}) {
    const {tempo} = this.table
    if (step && this.goal.curl) await this.#face(step.move)
    this.columns.forEach((button, column) => {
      const tokens = scene.columns[column]
      button.ariaLabel = `Column ${column + 1}: ${tokens.map(token => names[token.seat]).join(", ") || "empty"}`
      button.ariaDisabled = !this.table.moves(seat).includes(column)
      button.style.setProperty("--colour", `var(--team-${seat})`)
      button.classList.toggle("last", column === step?.move)
      this.map[column].replaceChildren(h("b", {}, `${column + 1}`), ...tokens.map(token => piece(token.seat)))
      button.querySelector(".tokens").replaceChildren(...tokens.map(token =>
        h(token.lined ? "span.token.lined" : "span.token", {style: `--colour: var(--team-${token.seat})`}, piece(token.seat))))
    })
    this.element.classList.toggle("won", scene.columns.flat().some(token => token.lined))
    if (!step) return
    const fall = 100 * (this.rows + 1 - scene.columns[step.move].length)
    await tempo.play(this.columns[step.move].querySelector(".token:last-child"), [
      {translate: `0 -${fall}%`, easing: "ease-in"},
      {translate: "0 0", offset: 0.68, easing: "ease-out"},
      {translate: "0 -22%", offset: 0.84, easing: "ease-in"},
      {translate: "0 0"},
    ], 520, {easing: "linear"})
    const lined = scene.columns.flatMap((tokens, column) => tokens.some(token => token.lined) ? [column] : [])
    if (lined.length && this.wrap) await this.#showLine(lined, step.move)
  }

  /** Unroll, with the winning line in one piece. */
  #showLine(columns, last) {
    const centre = last + columns.reduce((sum, column) => sum + nearest(column - last, this.count), 0) / columns.length
    this.goal.curl = 0
    return this.#face(centre)
  }

  /** With ten columns or more, 1 may be the start of 12, so a number only picks the column for Enter. */
  #type(digit) {
    const longer = (this.typed ?? "") + digit
    this.typed = longer <= this.count && this.count > 9 ? longer : digit
    const column = this.typed - 1
    if (this.count <= 9) return this.#choose(column)
    this.columns[column]?.focus({preventScroll: true})
    if (column >= 0 && this.goal.curl) this.#face(column)
  }

  #choose(move) {
    const [seat] = this.table.frame.movers
    if (this.table.moves(seat).includes(move)) this.table.move(seat, {move})
  }

  #toggle() {
    unrolled = Boolean(this.goal.curl)
    this.goal.curl = Number(!unrolled)
    this.#face(unrolled ? this.middle : this.goal.front)
  }

  /** Turn the short way to a column. A flat tower with an even count centres between two. */
  #face(column) {
    const half = this.goal.curl ? 0 : this.middle % 1
    this.goal.front = this.pose.front + nearest(Math.round(column - half) + half - this.pose.front, this.count)
    const [from, began] = [{...this.pose}, this.glide = performance.now()]
    const moving = from.curl !== this.goal.curl || from.front !== this.goal.front
    const ms = moving ? from.curl === this.goal.curl ? 380 : 700 : 0
    const frame = () => {
      if (this.glide !== began) return
      const done = reducedMotion() || !ms ? 1 : Math.min((performance.now() - began) * this.table.tempo.speed / ms, 1)
      const left = 1 - done * done * (3 - 2 * done)
      for (const key in from) this.pose[key] = this.goal[key] + (from[key] - this.goal[key]) * left
      this.#place()
      if (done < 1) requestAnimationFrame(frame)
    }
    frame()
    return this.table.tempo.wait(ms)
  }

  #drag(down) {
    this.dragged = false
    if (!this.wrap) return
    const [front, release] = [this.pose.front, new AbortController()]
    const listen = (type, listener) => addEventListener(type, listener, {signal: release.signal})
    listen("pointermove", ({clientX}) => {
      this.dragged ||= Math.abs(clientX - down.clientX) > DRAG_PIXELS
      if (!this.dragged) return
      this.glide = null
      this.pose.front = front - (clientX - down.clientX) / this.width
      this.#place()
    })
    for (const type of ["pointerup", "pointercancel"]) listen(type, () => {
      release.abort()
      if (this.dragged) this.#face(this.pose.front)
    })
  }

  #place() {
    const {count, pose: {curl, front}} = this
    const {clientWidth: width, clientHeight: height} = this.view
    const across = count + 0.4 + curl * (GIRTH * count / Math.PI + 0.6 - count)
    const cell = Math.min(width / across, height / (this.rows + 1.1 + 0.12 * count * curl))
    this.width = cell * (1 + curl * (GIRTH - 1))
    const angle = 2 * Math.PI * Math.max(curl, 1e-4) / count
    const radius = this.width / 2 / Math.tan(angle / 2)
    this.element.style.setProperty("--cell", `${cell}px`)
    this.element.style.setProperty("--width", `${this.width}px`)
    this.element.style.setProperty("--curl", curl)
    this.ring.style.transform = `translateY(${0.06 * count * curl * cell}px) rotateX(${-15 * curl}deg)`
    this.unroll.textContent = this.goal.curl ? "Unroll" : "Roll up"
    this.columns.forEach((button, column) => {
      const turn = angle * nearest(column - front, count)
      button.style.transform = `translate3d(${radius * Math.sin(turn)}px, 0, ${radius * (Math.cos(turn) - 1)}px) rotateY(${turn}rad)`
      button.style.filter = `brightness(${0.7 + 0.3 * Math.cos(turn) - 0.15 * (Math.cos(turn) < 0)})`
      for (const each of [button, this.map[column]]) each.classList.toggle("behind", Math.cos(turn) < 0)
    })
  }
}
