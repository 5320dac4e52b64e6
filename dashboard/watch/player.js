// Plays a script back on the board and the timer, and tells `onMoment` what else there is to show.
import {TurnAnimation} from "cranium/components/animation"
import {Timer} from "cranium/components/timer"

const CARD = {spin: null, attempt: "drawn", reveal: "played"}

export class Player extends TurnAnimation {
  played = 0
  playing = false

  /** `left` is where the visitor was, before a reload or a lost connection. */
  constructor(left, onMoment) {
    super(new Timer("Play the next turn", () => this.step()), ({beat, turn, choice}) => {
      if (choice) this.#tell({chose: turn, choice})
      if (beat in CARD) this.#tell({card: CARD[beat]})
      if (beat === "rest") this.#settle()
    })
    Object.assign(this, {left, onMoment, speed: left.speed})
  }

  get turns() {
    return this.script.turns
  }

  get ended() {
    return this.played === this.turns.length
  }

  load(script) {
    const {played, playing} = script.key === this.left?.key ? this.left : {played: 0, playing: true}
    if (script.key === this.left?.key) this.left = null
    this.script = script
    this.board.draw(script.svg, script.start.places)
    this.timer.fit(script.lights)
    this.seek(played)
    if (playing && !this.ended) this.run()
  }

  /** Jump to the moment after `played` turns, and pause. */
  seek(played = this.played) {
    this.stop()
    this.playing = false
    this.played = Math.max(0, Math.min(played, this.turns.length))
    this.#settle()
  }

  step() {
    this.seek()
    if (!this.ended) this.#playNext()
  }

  async run() {
    this.seek(this.ended ? 0 : this.played)
    this.playing = true
    while (!this.ended) if (!(await this.#playNext())) return
    this.seek()
  }

  #playNext() {
    const turn = this.turns[this.played++]
    this.timer.show(null)
    this.#tell({turn, card: null})
    return this.play(turn)
  }

  /** The moment between two turns. */
  #settle() {
    const turns = this.turns.slice(0, this.played)
    const turn = turns.at(-1)
    const chose = turns.findLast(({choices}) => choices.length)
    this.rest(turn, this.script.start.places)
    this.board.highlight((turn ?? this.script.start).team)
    this.#tell({turn, card: "played", settled: turns.length, chose, choice: chose?.choices.at(-1)})
  }

  #tell(news) {
    this.moment = {...this.moment, ...news, script: this.script}
    this.onMoment(this.moment)
  }
}
