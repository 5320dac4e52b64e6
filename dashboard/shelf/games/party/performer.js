// Performs lines one after another, lighting up their words in time.
import {sleep} from "cranium/components/dom"

/**
 * A voice has `say(line, speed)`, which may resolve later than the line's own time, `hush()`,
 * `wake()` to get ready, and `isHeld()`, which is true while the browser forbids sound.
 */
export class Performer {
  line = null // the one being performed
  lit = 0 // how many of its spans have been reached
  #stop = () => {}

  constructor(voice, tempo, changed) {
    Object.assign(this, {voice, tempo, changed})
  }

  /** Resolves when they are over, or have been stopped. `always` sounds them on a quiet phone too. */
  async perform(lines, {gap = 0, wanted = () => true, always = false} = {}) {
    this.stop()
    let stopped = false
    const interrupted = new Promise(resolve => {
      this.#stop = () => {
        stopped = true
        resolve()
      }
    })
    const wait = promise => Promise.race([promise, interrupted])
    const aloud = () => always || this.aloud
    if (aloud()) await wait(Promise.race([this.voice.wake(), sleep(300)]))
    for (const line of lines) {
      if (stopped || !wanted()) break
      const {speed} = this.tempo
      const timers = line.spans.map(([, , at], index) =>
        setTimeout(() => this.#light(line, index + 1), (1000 * at) / speed),
      )
      this.#light(line, 0)
      await wait(Promise.all([aloud() && this.voice.say(line, speed), this.tempo.wait(1000 * line.seconds)]))
      if (gap) await wait(this.tempo.wait(gap))
      timers.forEach(clearTimeout)
    }
    if (!stopped) this.stop()
  }

  stop() {
    this.#stop()
    this.voice.hush()
    this.#light(null, 0)
  }

  #light(line, lit) {
    Object.assign(this, {line, lit})
    this.changed()
  }
}
