// A turn, as `turns.py` tells it, played a beat at a time on a board and a timer.
import {Board} from "cranium/components/board"
import {sleep} from "cranium/components/dom"
import {SECONDS} from "cranium/game"

const BEAT = {spin: 800, choice: 1000, attempt: 650, hop: 220, rest: 900} // milliseconds at normal speed

export class TurnAnimation {
  board = new Board()
  speed = 1
  lengths = () => ({}) // of a turn's beats, where they are not the usual ones
  still = false // no motion, whatever the device prefers
  #interrupt = () => {}

  /** `onbeat({beat, turn, choice})` is told as each beat begins, so that the page can put it in words. */
  constructor(timer, onbeat) {
    Object.assign(this, {timer, onbeat})
  }

  /** Plays its beats from `first` to `last`. Resolves to false if it was stopped. */
  async play(turn, {first = "spin", last = "rest"} = {}) {
    this.stop()
    const stopped = new Promise(resolve => {
      this.#interrupt = () => resolve(true)
    })
    const choices = afterCard =>
      (turn.choices ?? []).filter(choice => choice.afterCard === afterCard).map(choice => ({beat: "choice", choice}))
    const [spin, attempt, reveal, rest] = ["spin", "attempt", "reveal", "rest"].map(beat => ({beat}))
    const beats = [spin, ...choices(false), attempt, reveal, ...choices(true), {beat: "hop"}, rest]
    const place = name => beats.findIndex(({beat}) => beat === name)
    for (const now of beats.slice(place(first), place(last) + 1)) {
      if (now === spin && !turn.spin) continue
      this.onbeat({...now, turn})
      if (await Promise.race([stopped, this.#show(now.beat, turn)])) return false
    }
    return true
  }

  /** Set all down as `turn` left it, or with none as it was at the `start`. */
  rest(turn, start) {
    this.board.place(turn?.after ?? start)
    this.timer.showTurn(turn)
    this.timer.hold(SECONDS)
  }

  stop() {
    this.#interrupt()
  }

  close() {
    this.stop()
    this.timer.hold(SECONDS)
  }

  async #show(beat, turn) {
    const {board, timer, still} = this
    const ms = (this.lengths(turn)[beat] ?? BEAT[beat] ?? 0) / this.speed
    board.highlight(turn.team)
    if (beat === "hop") return board.move(turn.after, still ? 0 : ms)
    if (beat === "spin") timer.spin(turn.spin, still ? 0 : 0.8 * ms)
    if (beat === "attempt") timer.showTurn(turn)
    if (beat === "attempt" && !still) timer.countDown(SECONDS, ms)
    if (beat === "reveal") timer.hold(SECONDS)
    await sleep(ms)
  }
}
