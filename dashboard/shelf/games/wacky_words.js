import {sleep} from "cranium/components/dom"
import {html, useRef} from "cranium/components/ui"
import {PartyBoard} from "cranium/shelf/games/party/board"

const WEDGES = ["#ffd23f", "#ff9ecb", "#8ff0b5", "#9fd0ff", "#ffb36b", "#d3b8ff", "#fffaf0"]
const IDLE = [..."WACKY", "", ..."WORDS", ""]

/** Only a voice on this device will do: some browsers have others, which send the words away. */
const voice = {
  say({spans, seconds}, speed) {
    const voices = window.speechSynthesis?.getVoices().filter(each => each.localService && each.lang.startsWith("en"))
    if (!voices?.length || speed > 2) return
    const speech = new SpeechSynthesisUtterance(spans.map(([text]) => text).join(""))
    speechSynthesis.speak(Object.assign(speech, {voice: voices.find(each => each.default) ?? voices[0], rate: speed}))
    return Promise.race([new Promise(onend => Object.assign(speech, {onend, onerror: onend})), sleep(2000 * seconds)])
  },
  wake: () => window.speechSynthesis?.getVoices(), // the first call only starts to load them
  isHeld: () => navigator.userActivation?.hasBeenActive === false,
  hush: () => window.speechSynthesis?.cancel(),
}

/** The spinner, which turns until its letter is under the pointer. */
function Art({task: {spinner = IDLE, letter = null} = {}}) {
  const spin = useRef({turns: 0, angle: 0, letter}).current
  const each = 360 / spinner.length
  if (letter !== null && spin.letter !== letter) spin.turns += 2
  if (letter !== null) spin.angle = 360 * spin.turns - each * spinner.indexOf(letter)
  spin.letter = letter
  const [x, y] = [Math.sin, Math.cos].map(part => 56 * part(Math.PI / spinner.length))
  const wedge = (face, index) => html`<g transform="rotate(${each * index})">
    <path d="M0 0L${-x} ${-y}A56 56 0 0 1 ${x} ${-y}z" fill=${WEDGES[index % WEDGES.length]}/><text y="-40">${face || "★"}</text></g>`
  return html`<svg class="art" viewBox="-64 -68 128 132" aria-hidden="true">
    <circle r="61" fill="#1b1240" stroke="#fff" stroke-width="3"/>
    <g class="wheel" style="transform: rotate(${spin.angle}deg)">${spinner.map(wedge)}</g>
    <circle r="27" fill="#1b1240" stroke="#fff" stroke-width="3"/><text class="hub" y="13">${letter === null ? "?" : letter || "★"}</text>
    <path d="M-8-67h16L0-53z" fill="#ff4f6d" stroke="#fff" stroke-width="2" stroke-linejoin="round"/>
  </svg>`
}

export class Board extends PartyBoard {
  constructor(dealer, frame) {
    super(dealer, frame, {name: "wacky", card: "story", sound: "Read aloud", encore: "Read it again", Art, voice})
  }
}
