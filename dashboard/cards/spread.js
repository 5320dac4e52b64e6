// The cards in hand: one, or a Rally's three as tabs.
import {CardView} from "cranium/cards/card"
import {button, region} from "cranium/components/controls"
import {h} from "cranium/components/dom"

const NEXT_CARD_MS = 1100 // a glance at the answer
const MARKS = {open: "", right: "✓ ", wrong: "✕ "}

export class Spread {
  #faces = []
  #key = null // of the card on show, which outlives a pause
  #clock = {}
  #later = 0

  /** `go(action, more)` sends an answer, a pass or, if `overrules`, "I was right". */
  constructor(go, onclue, overrules = false) {
    const send = (action, more) => go(action, {card: this.#index, ...more})
    this.card = new CardView({
      onanswer: text => send("answer", {text}),
      onpass: () => send("pass"),
      onoverrule: overrules && (() => send("overrule")),
      onclue,
    })
    this.tabs = region("div.rally", (faces, shown) => faces.map(([label, result], index) =>
      button(result, [MARKS[result], label, h("span.unseen", {}, `, ${result}`)], () => this.#turnTo(index), {"aria-pressed": index === shown})))
    this.tabs.hidden = true
  }

  /** `clock` is as for a `CardView`, with whether it is `running` and when it was `received`.
   * Says whether these cards are `fresh`, and the result of one that has just `ended`. */
  show(faces, clock) {
    const before = this.#faces
    const fresh = `${faces.map(({key}) => key)}` !== `${before.map(({key}) => key)}`
    const ended = fresh ? null : faces.find(({result}, index) => result !== before[index].result)?.result
    const open = faces.findIndex(({result}) => result === "open")
    this.#faces = faces
    this.#clock = clock
    if (fresh || ended) clearTimeout(this.#later)
    if (fresh && faces.length) this.#turnTo(faces[this.#index]?.result === "open" ? this.#index : Math.max(open, 0))
    else this.#draw()
    if (ended && open >= 0) this.#later = setTimeout(() => this.#turnTo(open), NEXT_CARD_MS)
    return {fresh, ended}
  }

  get #index() {
    return this.#faces.findIndex(({key}) => key === this.#key)
  }

  #turnTo(index) {
    clearTimeout(this.#later)
    this.#key = this.#faces[index].key
    this.#draw()
    this.card.focus()
  }

  #draw() {
    const {elapsed, running, received, ...rest} = this.#clock
    const since = running ? (performance.now() - received) / 1000 : 0
    const face = this.#faces[this.#index]
    const clue = face?.next_clue_in && {next_clue_in: Math.max(face.next_clue_in - since, 0.01)}
    this.tabs.hidden = this.#faces.length < 2
    this.tabs.update(this.#faces.map(({label, result}) => [label, result]), this.#index)
    this.card.show(face ? {...face, ...clue} : null, {...rest, elapsed: elapsed + since})
  }
}
