// A stunt's stage. It reports how long the die had been moving when it was let go; the server judges.
import {h} from "cranium/components/dom"
import {paint} from "cranium/shelf/games/dice/faces"

// For each style: the word on the button, what to do, and the die's path.
const STYLES = {
  stack: ["Drop", "Drop it when it is over the gold.", {left: ["0%", "100%"]}],
  spin: ["Stop", "Stop it on the gold.", {rotate: ["0turn", "1turn"]}],
  flick: ["Hold", "Hold, and let go on the gold.", {left: ["0%", "100%"]}],
}

export class Stunt {
  element = h("div.stage")
  #motion
  #began = null

  constructor(report) {
    this.report = report
  }

  get verb() {
    return this.card.style === "flick" && this.#began !== null ? "Let go" : STYLES[this.card.style][0]
  }

  /** Sets up a try. The motion is the game itself, so it plays even when motion is reduced. */
  offer(scene, card) {
    const {style, aim, width} = card
    this.card = card
    this.mover = h("div.mover", {}, paint(h("span"), scene, card.die))
    const pile = card.dice.map(die => paint(h("span"), scene, die))
    this.element.className = `stage ${style}`
    this.element.replaceChildren(
      h("p", {}, STYLES[style][1]),
      h(
        "div.course",
        {style: `--from: ${100 * (aim - width / 2)}%; --to: ${100 * (aim + width / 2)}%`},
        h("i.goal"),
        h("div.landed", {}, pile),
        this.mover,
      ),
    )
    this.#began = null
    this.waiting = true
    if (style !== "flick") this.#move(performance.now())
  }

  close() {
    this.#motion?.cancel()
    this.card = this.#began = null
    this.waiting = false
  }

  press(time) {
    if (!this.waiting) return
    if (this.card.style !== "flick") this.#letGo(time)
    else if (this.#began === null) this.#move(time)
  }

  release(time) {
    if (this.waiting && this.card.style === "flick" && this.#began !== null) this.#letGo(time)
  }

  /** Shows how the try went. */
  async settle(tempo, missed) {
    const die = this.mover.firstChild
    this.element.classList.add(missed ? "missed" : "hit")
    const fall = {translate: ["0 0", "30% 330%"], rotate: ["0deg", "200deg"], opacity: [1, 1, 0]}
    const options = {fill: "forwards", easing: "ease-in"}
    if (missed) {
      for (const other of this.element.querySelectorAll(".landed .cube")) tempo.play(other, fall, 600, options)
      await tempo.play(die, fall, 650, options)
    } else if (this.card.style === "stack") {
      const [from, to] = [die, this.element.querySelector(".landed")].map(one => one.getBoundingClientRect())
      await tempo.play(die, {translate: ["0 0", `0 ${to.top - from.bottom}px`]}, 260, options)
    } else await tempo.play(die, {scale: [1, 1.35, 1]}, 260)
  }

  #move(time) {
    const {style, pace} = this.card
    const direction = style === "spin" ? "normal" : "alternate"
    this.#motion = this.mover.animate(STYLES[style][2], {duration: pace, direction, iterations: Infinity})
    this.#motion.startTime = this.#began = time
    this.element.dataset.began = time
  }

  #letGo(time) {
    const ms = Math.max(0, Math.round(time - this.#began))
    this.#motion.pause()
    this.#motion.currentTime = ms
    this.waiting = false
    this.report(this.card.attempt, ms)
  }
}
