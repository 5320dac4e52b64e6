// Plays a script back: where we are in it, and the beats of one turn. It draws nothing itself.
import {sleep} from "cranium/components/dom"

// Milliseconds at normal speed.
const BEAT = {spin: 850, choice: 1000, answer: 600, hop: 230, rest: 900}

export class Player {
  turns = []
  played = 0
  playing = false
  speed = 1
  #take = 0 // a new take interrupts the one before

  constructor(scene) {
    this.scene = scene
  }

  get ended() {
    return this.played === this.turns.length
  }

  /** Jump to the moment after `played` turns, and pause. */
  seek(played) {
    this.#take++
    this.playing = false
    this.played = Math.max(0, Math.min(played, this.turns.length))
    this.scene.settle()
  }

  pause() {
    this.seek(this.played)
  }

  step() {
    this.pause()
    if (!this.ended) this.#playTurn()
  }

  async play() {
    this.seek(this.ended ? 0 : this.played)
    this.playing = true
    while (!this.ended) {
      if (!await this.#playTurn()) return
    }
    this.pause()
  }

  /** Resolves to false if something interrupted the turn. */
  async #playTurn() {
    const take = this.#take
    const turn = this.turns[this.played++]
    const scene = this.scene
    const ms = beat => BEAT[beat] / this.speed
    const wait = (beat, action) => () => Promise.all([action(ms(beat)), sleep(ms(beat))])
    const choose = afterCard => turn.choices
      .filter(choice => choice.afterCard === afterCard)
      .map(choice => wait("choice", () => scene.choose(turn, choice)))
    const beats = [
      () => scene.begin(turn),
      ...turn.spin ? [wait("spin", time => scene.spin(turn, time))] : [],
      ...choose(false),
      wait("answer", time => scene.attempt(turn, time)),
      () => scene.reveal(turn),
      ...choose(true),
      () => scene.move(turn, ms("hop")),
      wait("rest", () => scene.settle()),
    ]
    for (const beat of beats) {
      await beat()
      if (take !== this.#take) return false
    }
    return true
  }
}
