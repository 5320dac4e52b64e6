// The Turbo timer as a player holds it: a red button to keep pressed, any time limit, and sounds.
import {Timer} from "cranium/components/timer"
import {SECONDS} from "cranium/game"

const CHASE_MS = 90
const HURRY_SECONDS = 10

export class Turbo extends Timer {
  still = false
  #job = null
  #chase = 0
  #released = false

  constructor(sounds) {
    super("Turbo timer", () => this.#released || this.#press())
    this.sounds = sounds
    this.button = this.ring.firstChild
    const on = (type, listener) => this.button.addEventListener(type, listener)
    on("pointerdown", event => {
      this.#released = false
      if (event.button === 0 && this.#grip()) this.button.setPointerCapture(event.pointerId)
    })
    // A long touch ends without a click, so letting go is what spins.
    for (const type of ["pointerup", "pointercancel"]) {
      on(type, () => {
        this.#released = Boolean(this.#chase)
        if (this.#released) this.#press()
      })
    }
    on("keydown", event => {
      this.#released = false
      if (event.repeat) event.preventDefault()
      else if (event.key === " ") this.#grip()
    })
    on("blur", () => this.#letGo())
    on("contextmenu", event => event.preventDefault())
  }

  /** Give the red button a job {label, run, word, held}, or none. `word` replaces the seconds. */
  assign(job) {
    if (!job?.held) this.#letGo()
    this.#job = job
    this.button.ariaLabel = this.button.title = job?.label ?? "Turbo timer"
    this.button.ariaDisabled = !job
    this.element.classList.toggle("beckons", Boolean(job?.word))
    if (job?.word) this.seconds.textContent = job.word
  }

  /** Show the seconds `left` of a `limit`, which is null for none. */
  follow(limit, left, running) {
    const whole = Math.ceil(left)
    this.hold(left)
    if (limit === null) this.seconds.textContent = "∞"
    this.ring.style.setProperty("--left", (this.still ? whole : left) / (limit ?? SECONDS))
    if (running && whole === this.whole - 1 && whole && whole <= HURRY_SECONDS) this.sounds.play("hurry")
    this.whole = whole
  }

  #grip() {
    if (!this.#job?.held || this.#chase) return false
    let step = 0
    const chase = () => {
      if (!this.still) this.show({character: step % 4, lights: step % this.lights.children.length + 1})
      this.reading.textContent = "Let go to stop"
      this.sounds.play("tick")
      step++
    }
    chase()
    this.#chase = setInterval(chase, CHASE_MS)
    return true
  }

  #letGo() {
    if (this.#chase) this.show(null)
    clearInterval(this.#chase)
    this.#chase = 0
  }

  #press() {
    this.#letGo()
    this.#job?.run()
  }
}
