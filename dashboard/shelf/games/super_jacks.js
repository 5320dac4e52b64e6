// The timing game. It reports how many jacks were grabbed and when the hand closed; the server judges.
import {h, piece, reducedMotion} from "cranium/components/dom"

const BOT_TOSS_MS = 620
const HELD = 56 // the ball's heights, as percentages of the table
const [PEAK, FLOOR] = [86, 32]
const RISE = "cubic-bezier(.33, .67, .67, 1)"
const FALL = "cubic-bezier(.33, 0, .67, .33)"

function jack() {
  const arms = "M-15-9L15 9M15-9L-15 9M0-18V18"
  const tips = "M-15-9h0M15 9h0M15-9h0M-15 9h0M0-18h0M0 18h0"
  return h("svg", {viewBox: "-26 -26 52 52"},
    h("path", {d: arms, stroke: "#1b1240", "stroke-width": 9}), h("path", {d: tips, stroke: "#1b1240", "stroke-width": 14}),
    h("path", {d: arms, "stroke-width": 5}), h("path", {d: tips, "stroke-width": 10}))
}

/** Acts as the finger lands, which matters here, and also for Enter and screen readers. */
const press = act => ({
  type: "button",
  onpointerdown: event => act(event.timeStamp),
  onclick: event => event.detail || act(event.timeStamp),
})

export class Board {
  constructor(table, {scene, names}) {
    this.table = table
    this.tracks = names.map((name, seat) => h("li", {style: `--colour: var(--team-${seat})`},
      piece(seat), Array.from({length: scene.top}, (_, level) => h("i", {}, `${level + 1}`))))
    this.jacks = Array.from({length: scene.jacks}, () => {
      const element = h("span.jack", {onpointerdown: () => this.#grab(element)}, jack())
      return element
    })
    this.ball = h("span.ball")
    this.call = h("p.call")
    this.needle = h("i")
    this.grab = h("button.go.grab", press(() => this.#grab()))
    this.toss = h("button.go", {...press(time => this.#swing(time)), tabindex: 0})
    const from = scene.flight.catch
    this.element = h("div.jacks", {onkeyup: event => event.key === " " && event.preventDefault()},
      h("ul.tracks", {"aria-hidden": true}, this.tracks), this.call,
      h("div.floor", {"aria-hidden": true}, this.jacks), this.ball,
      h("div.hands", {}, h("div.meter", {style: `--catch: ${100 * from}%`}, this.needle), this.grab, this.toss))
  }

  remove() {
    clearTimeout(this.flight?.timer)
  }

  key(event) {
    const grabs = event.key.toLowerCase() === "g"
    if (!grabs && event.key !== " ") return
    event.preventDefault()
    if (!event.repeat) grabs ? this.#grab() : this.#swing(event.timeStamp)
  }

  async show({scene, step, people, names, result}) {
    const {tempo} = this.table
    if (step && !people.includes(step.seat)) await this.#botToss(scene.tried, step.move)
    if (step && !step.move) await tempo.play(this.ball, {translate: ["-50% 0", "260% 130%"], opacity: [1, 0]}, 700)
    if (step && !step.move && people.includes(step.seat)) await tempo.wait(700) // to read what went wrong
    const newTurn = scene.turns !== this.scene?.turns
    this.tracks.forEach((track, seat) => track.querySelectorAll("i").forEach((pip, index) =>
      pip.className = index + 1 < scene.levels[seat] ? "done" : index + 1 === scene.levels[seat] ? "now" : ""))
    if (step?.move && newTurn) await tempo.play(this.tracks[step.seat], {scale: [1, 1.2, 1]}, 700)
    this.scene = scene
    if (newTurn && !result) this.#scatter()
    if (!step) this.jacks.slice(scene.down).forEach(element => this.#lift(element)) // a game taken up again
    this.ball.style.setProperty("--colour", `var(--team-${scene.turn})`)
    this.call.replaceChildren(...result ? [] : [h("b", {}, `Grab ${scene.wanted}`), `${names[scene.turn]} · level ${scene.levels[scene.turn]}`])
    this.element.classList.toggle("watched", !people.length)
    this.mine = this.table.moves(scene.turn).length > 0
    this.#label()
  }

  #scatter() {
    this.jacks.forEach((element, index) => {
      const [x, y] = [12 + 19 * (index % 5), 28 + 44 * Math.floor(index / 5)].map(at => at + 9 * (Math.random() - 0.5))
      element.classList.remove("up")
      Object.assign(element.style, {left: `${x}%`, top: `${y}%`, rotate: `${360 * Math.random()}deg`})
    })
  }

  #label() {
    this.grab.textContent = this.scene.wanted ? `Grab ${this.flight?.grabbed ?? 0} of ${this.scene.wanted}` : "Grab"
    this.toss.textContent = this.flight ? "Catch" : "Toss"
    this.toss.ariaDisabled = !this.mine
    this.grab.ariaDisabled = !this.flight
  }

  /** The flight is the game itself, so it plays even when motion is reduced. */
  #fly(duration) {
    const {bounce, catch: from} = this.scene.flight
    const at = (offset, height, easing) => ({offset, bottom: `${height}%`, easing})
    const glow = "0 0 0 6px #fff, 0 0 34px 16px #ffd23f"
    return [
      this.ball.animate([at(0, HELD, RISE), at(0.29, PEAK, FALL), at(bounce, FLOOR, RISE), at(0.9, HELD + 4, FALL), at(1, HELD)], duration),
      this.ball.animate({boxShadow: [glow, glow]}, {delay: from * duration, duration: (1 - from) * duration}),
      this.needle.animate({left: ["0%", "100%"]}, duration),
    ]
  }

  async #botToss(count, caught) {
    const {tempo} = this.table
    if (!reducedMotion()) this.#fly(BOT_TOSS_MS / tempo.speed)
    await tempo.wait(BOT_TOSS_MS / 2)
    if (caught) for (let taken = 0; taken < count; taken++) this.#lift()
    await tempo.wait(BOT_TOSS_MS / 2)
  }

  #lift(element = this.jacks.find(each => !each.classList.contains("up"))) {
    if (!element || element.classList.contains("up")) return false
    element.classList.add("up")
    return true
  }

  #grab(element) {
    if (this.flight && this.#lift(element)) this.flight.grabbed++
    this.#label()
  }

  #swing(time) {
    if (!this.mine) return
    const {ms} = this.scene.flight
    if (this.flight) return this.#close(time - this.flight.began)
    this.flight = {began: time, grabbed: 0, animations: this.#fly(ms), timer: setTimeout(() => this.#close(ms + 1), ms)}
    this.#label()
  }

  #close(ms) {
    const {grabbed, animations, timer} = this.flight
    clearTimeout(timer)
    animations.forEach(animation => animation.cancel())
    this.flight = this.mine = null
    this.table.move(this.scene.turn, {grabbed, ms: Math.round(ms)})
    this.#label()
  }
}
