import {h} from "cranium/components/dom"
import {rove} from "cranium/shelf/motion"

const STROKES = ["M-24-24L24 24M24-24L-24 24", "M0-27a27 27 0 1 0 .1 0"]

const mark = seat => h("svg.mark", {viewBox: "-50 -50 100 100", "aria-hidden": true, style: `--colour: var(--team-${seat})`},
  h("path", {d: STROKES[seat], pathLength: 1}))

const centre = cell => `${cell % 3 * 100 + 50} ${Math.floor(cell / 3) * 100 + 50}`

export class Board {
  constructor(table, frame) {
    this.table = table
    this.cells = frame.scene.marks.map((_, cell) => h("button.cell", {type: "button", onclick: () => this.#choose(cell)}))
    this.strikes = h("svg.strikes", {viewBox: "0 0 300 300", "aria-hidden": true})
    this.element = h("div.grid", {role: "group", "aria-label": "Grid"}, this.cells, this.strikes)
    rove(this.cells, 3)
  }

  key(event) {
    if (/^[1-9]$/.test(event.key)) this.#choose(event.key - 1)
  }

  async show({scene, step, movers: [seat]}) {
    const {tempo} = this.table
    this.cells.forEach((button, cell) => {
      const owner = scene.marks[cell]
      const open = this.table.moves(seat).includes(cell)
      button.ariaLabel = `${scene.places[cell]}: ${"XO"[owner] ?? "empty"}`
      button.ariaDisabled = !open
      button.classList.toggle("taken", owner !== null)
      button.classList.toggle("lined", scene.lines.flat().includes(cell))
      button.replaceChildren(owner !== null ? mark(owner) : open ? mark(seat) : "")
    })
    const draw = path => tempo.play(path, {strokeDashoffset: [1, 0]}, 320)
    this.strikes.replaceChildren()
    if (step) await draw(this.cells[step.move].querySelector("path"))
    this.strikes.append(...scene.lines.map(line => h("path", {d: `M${centre(line[0])}L${centre(line[2])}`, pathLength: 1})))
    await Promise.all([...this.strikes.children].map(draw))
  }

  #choose(move) {
    const [seat] = this.table.frame.movers
    if (this.table.moves(seat).includes(move)) this.table.move(seat, {move})
  }
}
