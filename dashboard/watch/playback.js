// Play, pause, step, the scrubber, speed and a new game.
import {Button, Select} from "cranium/components/inputs"
import {html, Icon} from "cranium/components/ui"

const ICONS = {
  Play: "M-6-9L10 0-6 9z",
  Pause: "M-8-9h6V9h-6zM2-9h6V9H2z",
  "Back one turn": "M8-8V8L-4 0zM-8-8h3V8h-3z",
  "Step one turn": "M-8-8V8L4 0zM5-8h3V8H5z",
}
const SPEEDS = [0.5, 1, 2, 4, 16].map(speed => [speed, `${speed}×`])

const Round = ({label, look = "", onClick}) =>
  html`<${Button} look="pill round ${look}" aria-label=${label} title=${label} onClick=${onClick}><${Icon} d=${ICONS[label]}/><//>`

export function Playback({player, newGame, onChange}) {
  const {playing, played, turns, speed} = player
  return html`<div class="card controls" role="group" aria-label="Playback">
    <${Round} label="Back one turn" onClick=${() => player.seek(player.played - 1)}/>
    <${Round} label=${playing ? "Pause" : "Play"} look="main" onClick=${() => (player.playing ? player.seek() : player.run())}/>
    <${Round} label="Step one turn" onClick=${() => player.step()}/>
    <input type="range" aria-label="Turn" min="0" max=${turns.length} value=${played} onInput=${({target}) => player.seek(target.valueAsNumber)}/>
    <${Select} aria-label="Speed" options=${SPEEDS} chosen=${speed} onChoose=${speed => onChange(Object.assign(player, {speed}))}/>
    <${Button} onClick=${newGame}>New game<//>
  </div>`
}
