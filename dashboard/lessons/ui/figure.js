// One of a lesson's pictures: its title, chart, sentence and table, and a slider if it has frames.
import {h} from "cranium/components/dom"
import {bars, belief, intervals, luck, race, running} from "cranium/lessons/ui/charts"
import {mosaic, tree} from "cranium/lessons/ui/diagrams"
import {flow} from "cranium/lessons/ui/flow"
import {morph} from "cranium/lessons/ui/plot"

const KINDS = {bars, belief, flow, intervals, luck, mosaic, race, running, tree}
const WIDEST = 640 // beyond this a chart is magnified, words and all, for the back of the room
const FRAME_MS = 420

export const table = ([head, ...rows]) => h("table", {},
  h("tr", {}, head.map(cell => h("th", {scope: "col"}, cell))),
  rows.map(([name, ...cells]) => h("tr", {}, h("th", {scope: "row"}, name), cells.map(cell => h("td", {}, cell)))))

export class Figure {
  #frame = 0
  #playing = 0

  /** `kinds` are further kinds of chart. */
  constructor(kinds = {}, widest = WIDEST) {
    Object.assign(this, {kinds: {...KINDS, ...kinds}, widest})
    this.title = h("h2")
    this.legend = h("span.legend", {"aria-hidden": true})
    this.backdrop = h("div.backdrop", {"aria-hidden": true})
    this.canvas = h("div.canvas", {}, this.backdrop, h("svg"))
    this.sentence = h("p.sentence")
    this.numbers = h("div.numbers", {tabindex: 0, role: "group", "aria-label": "The chart’s numbers"})
    this.play = h("button.pill", {type: "button", onclick: () => this.#playing ? this.seek(this.#frame) : this.#play()})
    this.slider = h("input", {type: "range", min: 0, oninput: () => this.seek(this.slider.valueAsNumber)})
    this.caption = h("b")
    this.controls = h("div.frames", {}, this.play, this.slider, this.caption)
    this.element = h("section.card.figure", {}, h("div.heading", {}, this.title, this.legend), this.canvas, this.controls,
      this.sentence, h("details", {}, h("summary", {}, "The numbers"), this.numbers))
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(this.canvas)
  }

  /** `guess` is a prediction to mark, where the chart has a place for one. */
  show(picture, guess = null) {
    const {kind, title, sentence, frames, panels} = picture
    const changed = JSON.stringify(frames) !== JSON.stringify(this.picture?.frames)
    if (kind !== this.picture?.kind) this.canvas.lastChild.replaceWith(h("svg"))
    Object.assign(this, {picture, guess})
    this.element.dataset.kind = kind
    this.title.textContent = title
    this.sentence.textContent = sentence
    this.legend.textContent = kind !== "running" && (picture.exact || panels?.[0].exact) ? picture.legend ?? "exact" : ""
    this.numbers.replaceChildren(table(picture.table))
    this.backdrop.hidden = kind !== "flow"
    this.controls.hidden = !frames
    this.slider.max = (frames?.length ?? 1) - 1
    this.slider.ariaLabel = picture.step ?? ""
    if (changed) this.seek(kind === "belief" ? frames.length - 1 : Math.min(2, this.slider.max))
    else this.#draw()
  }

  /** Stop at one frame. */
  seek(frame) {
    clearInterval(this.#playing)
    this.#playing = 0
    this.#frame = frame
    this.#draw()
  }

  #play() {
    const last = Number(this.slider.max)
    this.#frame = this.#frame < last ? this.#frame : 0
    this.#playing = setInterval(() => {
      if (++this.#frame < last && this.element.isConnected) this.#draw()
      else this.seek(Math.min(this.#frame, last))
    }, Math.min(FRAME_MS, 25_000 / last))
    this.#draw()
  }

  #draw() {
    if (!this.picture) return
    const width = Math.min(this.canvas.clientWidth || this.widest, this.widest)
    const view = {guess: this.guess, frame: this.#frame, backdrop: this.backdrop}
    morph(this.canvas.lastChild, this.kinds[this.picture.kind](this.picture, Math.max(width, 300), view))
    this.play.textContent = this.#playing ? "Pause" : "Play"
    this.slider.value = this.#frame
    this.slider.ariaValueText = this.caption.textContent = this.picture.frames?.[this.#frame].words ?? ""
  }
}
