// The Turbo timer: four character lights, the red move lights, the red button and the countdown.
import {h, icon, reducedMotion, sleep} from "cranium/components/dom"
import {CHARACTERS, SECONDS} from "cranium/game"

export class Timer {
  #spins = 0
  #frame = 0

  constructor(label, onclick) {
    this.lamps = CHARACTERS.map((character, index) =>
      h("span.lamp", {title: character.label, style: `--colour: var(--character-${index})`}, icon(character.icon)))
    this.seconds = h("span")
    this.ring = h("span.ring", {}, h("button", {type: "button", "aria-label": label, title: label, onclick}, this.seconds))
    this.lights = h("div.lights")
    this.reading = h("p.reading")
    this.element = h("div.timer", {role: "group", "aria-label": "Turbo timer"},
      h("div.dial", {}, this.lamps, this.ring), this.lights, this.reading)
    this.hold(SECONDS)
  }

  /** Fit `count` red move lights. */
  fit(count) {
    this.lights.replaceChildren(...Array.from({length: count}, () => h("span")))
  }

  /** Show a spin {character, lights} at once. No character is wild; no spin is dark. */
  show(spin) {
    this.#spins++
    const {character = null, lights = 0} = spin ?? {}
    this.#light(index => Boolean(spin) && (character ?? index) === index, lights)
    const face = character === null ? "Wild!" : CHARACTERS[character].label
    this.reading.textContent = !spin ? "Ready" : lights ? `${face} · ${lights}` : face
  }

  /** Show a turn's spin. A Finale has none, and lights the character that was chosen. */
  showTurn(turn) {
    this.show(turn?.spin ?? (turn?.character == null ? null : {character: turn.character}))
  }

  /** Chase round the dial, slowing down, and settle on `spin` after `ms`. */
  async spin(spin, ms) {
    const mine = ++this.#spins
    const steps = reducedMotion() ? 0 : Math.min(11, Math.floor(ms / 70))
    this.reading.textContent = "Spinning…"
    for (let step = 0; step < steps; step++) {
      const lit = ((spin.character ?? 0) + 3 * (steps - step)) % 4 // so the next lamp is the last
      this.#light(index => index === lit, spin.lights && step % this.lights.children.length + 1)
      await sleep(ms / steps * (0.5 + step / steps))
      if (mine !== this.#spins) return
    }
    this.show(spin)
  }

  /** Stop the clock at `seconds`. */
  hold(seconds) {
    cancelAnimationFrame(this.#frame)
    this.seconds.textContent = Math.ceil(seconds)
    this.ring.style.setProperty("--left", (reducedMotion() ? Math.ceil(seconds) : seconds) / SECONDS)
  }

  /** Run the clock down from `seconds`, in `ms` of real time. */
  countDown(seconds, ms = 1000 * seconds) {
    const end = performance.now() + ms
    const tick = () => {
      const share = Math.max(end - performance.now(), 0) / (ms || 1)
      this.hold(seconds * share)
      if (share > 0) this.#frame = requestAnimationFrame(tick)
    }
    tick()
  }

  #light(isLit, lights) {
    this.lamps.forEach((lamp, index) => lamp.classList.toggle("lit", isLit(index)))
    for (const [index, light] of [...this.lights.children].entries()) {
      light.classList.toggle("lit", index < lights)
    }
  }
}
