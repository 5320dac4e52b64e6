// One trial, played on the timer and the board from a lesson's script.
import {Board} from "cranium/components/board"
import {capitalised, h, reducedMotion, sleep} from "cranium/components/dom"
import {Timer} from "cranium/components/timer"
import {mark} from "cranium/components/turn"
import {SECONDS} from "cranium/game"

const [TRIAL_MS, SLOWEST_MS, QUICKEST_MS] = [14_000, 3000, 160]

export class Trial {
  #take = 0 // a new take interrupts the one before

  /** `onpress` is for the timer's red button. */
  constructor(onpress) {
    this.board = new Board()
    this.timer = new Timer("Run one trial", onpress)
    this.marks = h("p.marks", {"aria-hidden": true})
    this.words = h("p")
    this.result = h("b")
    this.element = h("div.trial", {}, h("div", {}, this.timer.element, this.marks), this.board.element,
      h("div.words", {}, h("p", {role: "status"}, this.result), this.words))
  }

  /** Lay the table for a lesson's brief. */
  lay(brief) {
    this.brief = brief
    this.board.draw(brief.board, brief.places)
    this.timer.fit(brief.lights)
    this.rest(null)
  }

  /** Show how a script ends, or with null the table before any trial. */
  rest(script) {
    this.#take++
    const last = script?.beats.at(-1)
    const [name] = this.brief.trial
    this.board.place(last?.after ?? this.brief.places)
    this.timer.showTurn(last)
    this.timer.hold(SECONDS)
    this.#mark(last?.marks ?? [])
    this.words.textContent = last?.words ?? `Press +1, or the timer’s red button, to watch one ${name}.`
    this.result.textContent = script ? `${capitalised(name)} ${(script.number + 1).toLocaleString("en")}: ${script.result}` : ""
  }

  /** `onbeat` is told how many beats have ended. Resolves to false if it was interrupted. */
  async play(script, onbeat = () => {}) {
    this.rest(null)
    this.words.textContent = ""
    const take = this.#take
    const ms = Math.min(Math.max(TRIAL_MS / script.beats.length, QUICKEST_MS), SLOWEST_MS)
    for (const [index, beat] of reducedMotion() ? [] : script.beats.entries()) {
      for (const step of this.#steps(beat, ms, () => onbeat(index + 1), index + 1 === script.beats.length)) {
        await step()
        if (take !== this.#take) return false
      }
    }
    this.rest(script)
    return true
  }

  *#steps(beat, ms, onend, last) {
    this.board.place(beat.before)
    this.board.highlight(beat.team)
    this.#mark([])
    if (beat.spin) yield () => this.timer.spin(beat.spin, 0.35 * ms)
    this.timer.showTurn(beat)
    if (beat.marks.length) this.timer.countDown(SECONDS, 0.3 * ms)
    for (let count = 1; count <= beat.marks.length; count++) {
      yield () => sleep(0.3 * ms / beat.marks.length)
      this.#mark(beat.marks.slice(0, count))
    }
    this.words.textContent = beat.words
    onend()
    yield () => this.board.move(beat.after, 0.09 * ms)
    if (!last) yield () => sleep((beat.character !== null ? 0.35 : 0.5) * ms)
  }

  #mark(marks) {
    this.marks.replaceChildren(...marks.map(mark))
  }
}
