// Animation at the visitor's chosen speed, and keys that move round a grid of buttons.
import {h, reducedMotion, sleep} from "cranium/components/dom"

export class Tempo {
  speed = 1

  wait(ms) {
    return sleep(ms / this.speed)
  }

  /** Takes its time even when motion is reduced, so that a game can still be followed. */
  play(element, keyframes, ms, options = {}) {
    if (!reducedMotion()) element.animate(keyframes, {duration: ms / this.speed, easing: "ease-out", ...options})
    return this.wait(ms)
  }

  tumble(die) {
    return this.play(die, {rotate: ["-300deg", "12deg", "0deg"], scale: [0.3, 1.15, 1]}, 520)
  }
}

export function confetti(arena) {
  if (reducedMotion()) return
  for (let index = 0; index < 48; index++) {
    const scrap = h("i.scrap", {style: `left: ${100 * Math.random()}%; background: var(--character-${index % 4})`})
    const fall = {translate: ["0 0", `${200 * Math.random() - 100}px ${arena.clientHeight + 20}px`], rotate: ["0deg", "1 1 1 900deg"]}
    arena.append(scrap)
    scrap.animate(fall, {duration: 1500 + 1200 * Math.random(), delay: 12 * index, easing: "ease-in"}).onfinish = () => scrap.remove()
  }
}

/** One tab stop for all the buttons, with arrow keys between them. */
export function rove(buttons, columns, focused = () => {}) {
  const steps = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns}
  buttons.forEach((button, index) => {
    button.tabIndex = index ? -1 : 0
    button.addEventListener("focus", () => buttons.forEach(other => other.tabIndex = other === button ? 0 : -1))
    button.addEventListener("keydown", event => {
      if (!(event.key in steps)) return
      event.preventDefault()
      const next = (index + steps[event.key] + buttons.length) % buttons.length
      buttons[next].focus({preventScroll: true})
      focused(next)
    })
  })
}
