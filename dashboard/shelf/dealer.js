// Shows a game's frames on its board, in order, and calls for each step when it is due.
//
// A Board is made as `new Board(dealer, frame)` for each game. It has an `element`, `show(frame)`,
// which resolves when its animation is over, and perhaps `key(event)`, `remove()`, and `wait(ms)` to say
// how long a step that is due at `ms` is waited for.
import {h, sleep} from "cranium/components/dom"
import {BOARDS} from "cranium/shelf/games/boards"
import {confetti, Tempo} from "cranium/shelf/motion"

const BREATH_MS = 380
const HANDOVER_MS = 500 // between two people's turns on one device, a tap is the first one's second
const CUT_MS = 700 // in a race, a server that takes longer to answer is out of reach

const layoutOf = ({number, names, people}) => JSON.stringify([number, names, people])

export class Dealer {
  element = h("div.felt")
  tempo = new Tempo()
  frame = null // the one on the board
  shown = null // and that, once its animation is over
  #latest
  #queue = Promise.resolve()
  #clock = {ms: 0, at: 0}
  #timer
  #handover = false
  #eager = false // they asked for this game, so it need not wait for Start

  constructor(room, paused, changed) {
    Object.assign(this, {room, paused, changed})
    for (const type of ["click", "pointerdown"])
      this.element.addEventListener(type, event => this.#handover && event.stopPropagation(), {capture: true})
  }

  receive(frame) {
    const last = this.#latest
    this.#latest = frame
    if (last && layoutOf(last) === layoutOf(frame) && last.played === frame.played) {
      // The same frame comes again only after a cut.
      if (this.room.parts.words.is_race && frame.people.length && !frame.result) this.#interrupt()
    } else this.#queue = this.#queue.then(() => this.#show(frame)).catch(console.error)
  }

  /** The moves that a seat's person may make now. */
  moves(seat) {
    return this.frame.moves[seat] ?? []
  }

  /** Send a person's move, with the time since the race began unless `details` has its own. */
  move(seat, details) {
    if (!this.paused) return this.#send("move", {seat, ms: Math.round(this.raceTime()), ...details})
  }

  advance() {
    this.#send("advance", {ms: this.room.parts.due?.ms ?? 0})
  }

  again() {
    this.#eager = true
    this.room.send("again")
  }

  pause(paused, ms = this.raceTime()) {
    this.paused = paused
    this.#since(ms)
    this.element.inert = paused && this.frame.people.length > 0
    this.arm()
    this.changed()
  }

  focus() {
    const first = this.element.querySelector("[tabindex='0']") ?? this.element.closest(".arena")
    first.focus({preventScroll: true})
  }

  key(event) {
    const deaf = this.paused || this.#handover || this.frame?.result
    if (!(deaf || event.ctrlKey || event.metaKey || event.altKey)) this.board?.key?.(event)
  }

  raceTime() {
    return this.#clock.ms + (this.paused ? 0 : performance.now() - this.#clock.at)
  }

  arm() {
    clearTimeout(this.#timer)
    const {shown, frame} = this
    const {due} = this.room.parts
    if (this.paused || !shown || shown !== frame || `${due?.at}` !== `${[shown.number, shown.played]}`) return
    const ms = this.board.wait?.(due.ms) ?? (due.ms || BREATH_MS)
    const wait = (ms - this.raceTime()) / (shown.live ? 1 : this.tempo.speed)
    this.#timer = setTimeout(() => (shown.live ? this.#concede() : this.advance()), wait)
  }

  close() {
    clearTimeout(this.#timer)
    this.board?.remove?.()
  }

  /** Somebody else was quicker. That stands only if this device has been in touch. */
  async #concede() {
    const {frame} = this
    const answered = await Promise.race([this.room.send("ping"), sleep(CUT_MS)])
    if (frame !== this.frame || this.paused) return
    if (answered) this.advance()
    else this.#interrupt()
  }

  /** The race will be run again from its last step. */
  #interrupt() {
    if (this.frame) this.pause(true, this.frame.step?.ms ?? 0)
  }

  #send(action, more) {
    const {number, played} = this.frame
    return this.room.send(action, {number, played, ...more})
  }

  async #show(frame) {
    if (layoutOf(frame) !== layoutOf(this.#latest)) return
    const {step, people, movers, winners} = frame
    const last = this.frame
    const fresh = !last || layoutOf(last) !== layoutOf(frame)
    clearTimeout(this.#timer)
    this.frame = frame
    if (fresh) this.#lay(frame, last)
    this.#handover =
      !fresh &&
      people.includes(step?.seat) &&
      movers.length === 1 &&
      people.includes(movers[0]) &&
      movers[0] !== step.seat
    this.changed()
    const racing = !fresh && step?.ms && movers.length > 1 // after a wrong move, its clock runs on
    if (!racing) this.#since(0)
    await Promise.all([this.board.show(fresh ? {...frame, step: null} : frame), this.#handover && sleep(HANDOVER_MS)])
    if (!racing) this.#since(movers.length > 1 ? (step?.ms ?? 0) : 0)
    if (!fresh && winners?.some(seat => people.includes(seat))) confetti(this.element)
    this.#handover = false
    this.shown = frame
    this.arm()
    this.changed()
  }

  #lay(frame, last) {
    const {game, words} = this.room.parts
    const focused = this.#eager || this.element.matches(":focus-within")
    this.board?.remove?.()
    this.board = new BOARDS[game.name](this, frame)
    this.element.replaceChildren(this.board.element)
    const waits = words.runs_by_itself && !this.#eager && !frame.result
    this.pause(frame.people.length ? waits : this.paused && !last?.people.length, 0)
    if (focused) this.focus()
    this.#eager = false
  }

  #since(ms) {
    this.#clock = {ms, at: performance.now()}
  }
}
