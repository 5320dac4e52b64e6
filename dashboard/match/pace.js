// The server plays the bots' turns at once. This shows them one after another, and can skip.
import {TurnAnimation} from "cranium/components/animation"
import {withChoices} from "cranium/match/banter"

export class Pace {
  played = 0 // the turns whose result is on show
  now = null // the beat on show, until the game has been shown up to the present
  #held = 0 // the last turn whose card people had in hand, and so know the result of
  #spun = 0 // the last turn whose spin has been shown

  constructor(timer, redraw) {
    Object.assign(this, {timer, redraw})
    this.animation = new TurnAnimation(timer, now => {
      this.now = now
      if (now.beat === "reveal") this.played = now.turn.number
      redraw()
    })
  }

  follow(screen) {
    const {step, turns, turn, clock} = screen
    const was = this.screen
    this.screen = screen
    if (step === was?.step) return
    const undone = was && (turns.length < was.turns.length || (turn?.number === was.turn?.number && !turn?.spin))
    if (was ? clock || undone : step) this.skip()
    else if (!this.now) this.#catchUp()
  }

  /** Take all that has happened as seen. */
  skip() {
    const {turns, turn} = this.screen
    this.animation.stop()
    this.now = null
    this.played = turns.length
    this.#held = turn?.character == null ? 0 : turn.number
    this.#spun = turn?.spin ? turn.number : 0
    this.redraw()
  }

  close() {
    this.animation.close()
    this.timer.assign(null)
  }

  async #catchUp() {
    for (;;) {
      const turn = this.screen.turns[this.played] ?? this.screen.turn
      const ended = turn && turn !== this.screen.turn
      const spun = turn?.number === this.#spun
      if (!ended && (spun || !turn?.spin)) return this.skip()
      const own = turn.number === this.#held
      const told = withChoices(turn, this.screen)
      const next = told.choices.some(({afterCard}) => !afterCard) ? "choice" : "attempt"
      const beats = !ended ? {last: "spin"} : own ? {first: "reveal", last: "hop"} : {first: spun ? next : "spin"}
      this.#spun = turn.number
      if (!(await this.animation.play(told, beats))) return
      if (!ended) this.timer.sounds.play("settle")
    }
  }
}
