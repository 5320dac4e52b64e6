import {sing} from "cranium/cards/shows/tune"
import {loudspeaker} from "cranium/components/dom"
import {html} from "cranium/components/ui"
import {PartyBoard} from "cranium/shelf/games/party/board"

class Voice {
  #audio
  #stop

  wake() {
    this.#audio ??= loudspeaker()
    return this.#audio.resume().catch(() => {}) // it is refused if the game is closed meanwhile
  }

  /** A browser holds sound back until its first click, and those notes must not come late. */
  say({notes}, speed) {
    this.hush()
    const paced = notes.map(([pitch, at, length]) => [pitch, at / speed, length / speed])
    if (this.#audio?.state === "running") this.#stop = sing(this.#audio, paced, this.#audio.currentTime)
  }

  isHeld() {
    return Boolean(this.#audio) && this.#audio.state !== "running"
  }

  hush() {
    this.#stop?.()
    this.#stop = null
  }

  close() {
    this.#audio?.close()
  }
}

/** A microphone that sings, beside the line's notes on a stave. */
function Art({board: {performer}, task}) {
  const {notes = [], seconds = 1} = task?.old ?? {}
  const {line, lit} = performer
  const reached = line?.spans[lit - 1]?.[2] ?? -1
  const note = ([pitch, at]) => html`<path class=${at <= reached ? "sounded" : ""} d="M0 0a5.5 4 -20 1 0-1 2.500zv-17"
    transform="translate(${108 + (225 * at) / seconds} ${54 - 2.4 * (pitch - 65)})"/>`
  return html`<svg class="art" viewBox="0 0 ${task ? 340 : 84} 100" aria-hidden="true">
    <g class="microphone ${line ? "singing" : ""}">
      <path d="M32 56h20l-4 40h-12z" fill="#ffd23f"/><circle cx="42" cy="34" r="29" fill="#e9e2ff"/>
      <path d="M19 18h46M14 28h56M30 8v20M42 5v23M54 8v20" stroke="#b9a8e6" stroke-width="1.5"/>
      <path d="M27 38q4-6 8 0M49 38q4-6 8 0" fill="none" stroke="#1b1240" stroke-width="2.5" stroke-linecap="round"/>
      <ellipse cx="42" cy="49" rx="6" ry=${line ? 5 + 3 * (lit % 2) : 2.5} fill="#8d1340"/>
      <circle cx="23" cy="45" r="4" fill="#ff9ecb"/><circle cx="61" cy="45" r="4" fill="#ff9ecb"/>
    </g>
    ${task && html`<path d="M88 30h250M88 42h250M88 54h250M88 66h250M88 78h250" stroke="#fff4"/>`}
    <g class="notes">${notes.map(note)}</g>
  </svg>`
}

export class Board extends PartyBoard {
  constructor(dealer, frame) {
    super(dealer, frame, {
      name: "twister",
      card: "song",
      sound: "Sound",
      encore: "Sing it again",
      Art,
      voice: new Voice(),
    })
  }
}
