// Humdinger: a synthesised hum, and a singer whose notes light up as they sound.
import {backdrop, disc, INK, line, mix, path, set, stage, svg} from "cranium/cards/shows/scenery"
import {h, loudspeaker} from "cranium/components/dom"

const HARMONICS = [0, 1, 0.45, 0.2, 0.12, 0.05, 0.03]
const LEAD_IN = 0.25 // seconds

/** Schedule one voice that slides from note to note, with a breath between them. Gives a way to stop it. */
export function sing(audio, notes, start) {
  const voice = new OscillatorNode(audio, {periodicWave: new PeriodicWave(audio, {imag: HARMONICS})})
  const vibrato = new OscillatorNode(audio, {frequency: 5.2})
  const breath = new GainNode(audio, {gain: 0})
  vibrato.connect(new GainNode(audio, {gain: 12})).connect(voice.detune)
  voice.connect(new BiquadFilterNode(audio, {frequency: 1300})).connect(breath).connect(audio.destination)
  for (const [pitch, at, length] of notes) {
    voice.frequency.setTargetAtTime(440 * 2 ** ((pitch - 69) / 12), start + at, 0.008)
    breath.gain.setTargetAtTime(0.3, start + at, 0.018)
    breath.gain.setTargetAtTime(0, start + at + length - Math.min(0.08, 0.3 * length), 0.018)
  }
  voice.start()
  vibrato.start()
  return () => {
    voice.stop()
    vibrato.stop()
  }
}

export function humdinger({notes}, {elapsed, reducedMotion}) {
  const pitches = notes.map(([pitch]) => pitch), low = Math.min(...pitches), high = Math.max(...pitches)
  const end = notes.at(-1)[1] + notes.at(-1)[2]
  const beads = notes.map(([pitch, at, length]) => line(
    `M${10 + 140 * at / end} ${mix(46, 12, (pitch - low) / (high - low || 1))}h${Math.max(0, 140 * length / end - 3)}`,
    "white", 2.6))
  const singer = svg("g", {},
    path("M0 -27L9 -13L26 -9L15 5L16 22L0 16L-16 22L-15 5L-26 -9L-9 -13z", "#fbcd3c", {stroke: "#fbcd3c", "stroke-width": 7}),
    line("M-11 -3q3.5 -4 7 0M4 -3q3.5 -4 7 0M-3.5 6q3.5 2.5 7 0", INK, 1.5),
    disc(-11, 4, 3.2, "#f7869f"), disc(11, 4, 3.2, "#f7869f"))
  const button = h("button.show-again", {type: "button", onclick: () => play(0)})
  const picture = stage("A star hums a tune", backdrop("#2f2470"), disc(80, 130, 76, "#43349a"), beads, singer)
  let audio, start

  function play(from) {
    hush()
    audio = loudspeaker()
    start = LEAD_IN - from
    sing(audio, notes.filter(([, at]) => at >= from), start)
  }

  function hush() {
    audio?.close()
    audio = null
  }

  function stop() {
    hush()
    button.hidden = true
  }

  function draw() {
    // A browser holds the sound back until the player has clicked on something.
    const waiting = audio?.state === "suspended" && !audio.currentTime
    const label = waiting ? "Play the tune" : "Play it again"
    if (button.textContent !== label) button.textContent = label
    const time = audio ? audio.currentTime - start : end
    if (time > end + 0.5) hush()
    let [rise, sway] = [0, 0]
    notes.forEach(([, at, length], i) => {
      const share = (time - at) / length, sounding = share >= 0 && share < 1
      set(beads[i], {opacity: share < 0 ? 0.15 : 1, stroke: sounding ? "#fbcd3c" : "#cfc2ff", "stroke-width": sounding ? 4.5 : 2.6})
      if (sounding && !reducedMotion) [rise, sway] = [3 * Math.sin(Math.PI * share), 7 * Math.sin(2.5 * time)]
    })
    set(singer, {transform: `translate(80 ${88 - rise}) rotate(${sway})`})
  }

  if (elapsed < end) play(elapsed < 2 ? 0 : elapsed) // a card just dealt must not lose its first notes
  return {element: h("div.show-tune", {}, picture, button), draw, stop, endless: true}
}
