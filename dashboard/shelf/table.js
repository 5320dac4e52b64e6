// The table that a board lies on. It shows frames in order, and calls for each step when it is due.
//
// A Board is made as `new Board(table, frame)` for each game. It has an `element`, `show(frame)`,
// which resolves when its animation is over, and perhaps `key(event)` and `remove()`.
import {h, piece} from "cranium/components/dom"
import {Tempo, confetti} from "cranium/shelf/motion"

const BREATH_MS = 380

export class Table {
  tempo = new Tempo()
  paused = false
  #queue = Promise.resolve()

  constructor(model, Board, changed) {
    Object.assign(this, {model, Board, changed})
    this.felt = h("div.felt", {}, h("p.loading", {}, "Setting up…"))
    this.told = h("p.told", {role: "status"})
    this.curtain = h("div.curtain", {hidden: ""})
    this.ending = h("div.ending", {hidden: ""})
    this.element = h("section.arena", {"aria-label": "The game", tabindex: -1, onkeydown: event => this.#key(event)},
      this.felt, h("div.foot", {}, this.told, this.ending), this.curtain)
    model.on("frame", () => this.#receive(model.frame))
    model.on("due", () => this.#arm())
    this.#receive(model.frame)
  }

  /** The moves that a seat's person may make now. */
  moves(seat) {
    return !this.paused && this.frame.moves[seat] || []
  }

  /** Send a person's move, with the time since the race began unless `details` has its own. */
  move(seat, details) {
    const ms = Math.round(this.raceTime())
    this.model.send_msg({ask: "move", frame: this.frame.number, seat, ms, ...details})
  }

  pause(paused) {
    const waited = this.raceTime()
    this.paused = paused
    this.#since(waited)
    this.#drawCurtain("Paused", "Carry on")
    this.#arm()
    this.changed()
  }

  step() {
    this.model.send_msg({ask: "advance", frame: this.frame.number})
  }

  again() {
    this.focusing = true
    this.model.send_msg({ask: "again"})
  }

  remove() {
    clearTimeout(this.timer)
    this.board?.remove?.()
  }

  #receive(frame) {
    if (frame?.number) this.#queue = this.#queue.then(() => this.#show(frame)).catch(reportError)
  }

  async #show(frame) {
    if (frame.game !== this.model.frame.game) return
    clearTimeout(this.timer)
    const fresh = frame.game !== this.frame?.game
    this.frame = frame
    if (!frame.step?.ms) this.#since(0)
    if (fresh) this.#lay(frame)
    this.told.textContent = `${frame.told} ${this.#prompt(frame)}`
    this.ending.hidden = true
    this.changed()
    await this.board.show(frame)
    if (!frame.step?.ms) this.#since(0)
    if (frame.result) this.#end(frame)
    this.shown = frame.number
    this.element.dataset.frame = frame.number
    this.#arm()
  }

  #lay(frame) {
    this.board?.remove?.()
    this.board = new this.Board(this, frame)
    this.felt.replaceChildren(this.board.element)
    this.paused = this.model.form.runsByItself && frame.people.length > 0 && !this.focusing
    this.#drawCurtain("Ready?", "Start", this.model.words.rules)
    if (this.focusing) this.#focus()
    this.focusing = false
  }

  #prompt({movers: [seat, rival], names, people, step}) {
    if (seat < 0) return step ? "" : "Get ready…"
    if (seat === undefined || rival !== undefined || seat === step?.seat) return ""
    const [how] = step ? [""] : this.model.words.keys.split(" Or ") // by touch, before the first move
    if (people.includes(seat)) return `Your turn${people.length === 1 ? "" : `, ${names[seat]}`}. ${how}`
    return step ? "" : `${names[seat]} goes first.`
  }

  #end(frame) {
    const again = h("button.go", {type: "button", onclick: () => this.again()}, "Play again")
    this.ending.replaceChildren(...frame.winners.map(piece), h("h2", {role: "alert"}, frame.result), again)
    this.ending.hidden = false
    if (frame.winners.some(seat => frame.people.includes(seat))) confetti(this.element)
  }

  #drawCurtain(title, action, rules = []) {
    const carryOn = () => {
      this.pause(false)
      this.#focus()
    }
    this.curtain.hidden = !(this.felt.inert = this.paused && this.frame.people.length > 0)
    this.curtain.replaceChildren(h("h2", {}, title), h("ol", {}, rules.map(rule => h("li", {}, rule))), h("p", {}, this.model.words.keys),
      h("button.go", {type: "button", onclick: carryOn}, action))
  }

  #focus() {
    (this.felt.querySelector("[tabindex='0']") ?? this.element).focus({preventScroll: true})
  }

  #key(event) {
    if (!(event.ctrlKey || event.metaKey || event.altKey || this.paused || this.frame?.result)) this.board?.key?.(event)
  }

  #since(ms) {
    this.clock = {ms, at: performance.now()}
  }

  raceTime() {
    return this.clock.ms + (this.paused ? 0 : performance.now() - this.clock.at)
  }

  #arm() {
    clearTimeout(this.timer)
    const {frame, ms} = this.model.due
    if (this.paused || !frame || frame !== this.shown || frame !== this.frame.number) return
    const speed = this.frame.live ? 1 : this.tempo.speed
    this.timer = setTimeout(() => this.step(), ((ms || BREATH_MS) - this.raceTime()) / speed)
  }
}
