// The timer's voice: a few synthesised blips. Each note is [hertz, start, seconds].
import {loudspeaker} from "cranium/components/dom"

const TUNES = {
  tick: [[880, 0, 0.03]],
  settle: [[660, 0, 0.08], [990, 0.09, 0.16]],
  start: [[784, 0, 0.12]],
  hurry: [[1175, 0, 0.07]],
  buzz: [[147, 0, 0.25], [110, 0.27, 0.6]],
  right: [[523, 0, 0.09], [659, 0.09, 0.09], [1047, 0.18, 0.22]],
  wrong: [[294, 0, 0.14], [220, 0.15, 0.24]],
  club: [[784, 0, 0.08], [587, 0.1, 0.08], [784, 0.2, 0.08], [1175, 0.3, 0.2]],
  win: [[523, 0, 0.12], [659, 0.13, 0.12], [784, 0.26, 0.12], [1047, 0.39, 0.2], [784, 0.6, 0.1], [1047, 0.72, 0.6]],
}

let audio
// Safari lets sound start only during a tap, and ours start later, at the server's word.
for (const tap of ["click", "touchend"]) addEventListener(tap, () => audio?.resume(), {capture: true})

export class Sounds {
  on = true

  play(name) {
    if (!this.on || navigator.userActivation?.hasBeenActive === false) return
    audio ??= loudspeaker()
    audio.resume()
    for (const [frequency, start, seconds] of TUNES[name]) {
      const at = audio.currentTime + start
      const voice = new OscillatorNode(audio, {frequency, type: name === "buzz" ? "sawtooth" : "triangle"})
      const volume = new GainNode(audio, {gain: 0})
      volume.gain.setTargetAtTime(0.16, at, 0.004)
      volume.gain.setTargetAtTime(0, at + seconds, 0.02)
      voice.connect(volume).connect(audio.destination)
      voice.start(at)
      voice.stop(at + seconds + 0.15)
    }
  }
}
