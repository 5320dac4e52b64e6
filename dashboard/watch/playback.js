// Play, pause, step, the scrubber, speed and a new game.
import {button, select} from "cranium/components/controls"
import {h, icon} from "cranium/components/dom"

const ICONS = {
  play: "M-6-9L10 0-6 9z",
  pause: "M-8-9h6V9h-6zM2-9h6V9H2z",
  back: "M8-8V8L-4 0zM-8-8h3V8h-3z",
  step: "M-8-8V8L4 0zM5-8h3V8H5z",
}
const SPEEDS = [0.5, 1, 2, 4, 16]

const round = (look, label, shape, onclick) => button(look, icon(ICONS[shape]), onclick, {"aria-label": label, title: label})

export class Playback {
  constructor(player, newGame) {
    this.player = player
    this.toggle = round("pill.round.main", "Play", "play", () => player.playing ? player.pause() : player.play())
    this.scrubber = h("input", {
      type: "range", min: 0, "aria-label": "Turn", oninput: () => player.seek(this.scrubber.valueAsNumber),
    })
    const speed = select(SPEEDS.map(value => [value, `${value}×`]), player.speed, value => player.speed = value, {"aria-label": "Speed"})
    this.element = h("div.card.controls", {role: "group", "aria-label": "Playback"},
      round("pill.round", "Back one turn", "back", () => player.seek(player.played - 1)),
      this.toggle,
      round("pill.round", "Step one turn", "step", () => player.step()),
      this.scrubber,
      speed,
      button("pill", "New game", newGame))
  }

  update() {
    const {playing, played, turns} = this.player
    this.toggle.ariaLabel = this.toggle.title = playing ? "Pause" : "Play"
    this.toggle.querySelector("path").setAttribute("d", ICONS[playing ? "pause" : "play"])
    this.scrubber.max = turns.length
    this.scrubber.value = played
  }
}
