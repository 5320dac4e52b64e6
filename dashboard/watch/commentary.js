// The words beside the board: this turn, and the latest choice.
import {percent} from "cranium/components/dom"
import {Outcome} from "cranium/components/turn"
import {Badge, html, Piece} from "cranium/components/ui"
import {CHARACTERS} from "cranium/game"

/** Its `card` is yet to come, "drawn" or "played". While `playing`, a screen reader could not keep up. */
export function Turn({script, turn, card, playing}) {
  const {team, kind, character, spin} = turn ?? script.start
  const words = !turn ? "They go first." : card === "played" ? turn.words : !spin && "In Cranium Central, no spin."
  const drawn = () =>
    html`<${Badge} character=${character}/><b>${kind === "Card" ? CHARACTERS[character].label : kind}</b>${card === "played" && html`<${Outcome} ...${turn}/>`}`
  return html`<div class="turn" aria-live=${playing ? "off" : "polite"}>
    <h2 class="headline">
      <${Piece} seat=${team}/><span>${script.names[team]}</span><span class="tag">${turn ? `Turn ${turn.number}` : "Start"}</span>
    </h2>
    <div class="drawn">${turn && card && drawn()}</div>
    <p class="words" tabindex="0">${words}</p>
  </div>`
}

/** The options of a `choice`, each with the chooser's chance of winning after it, if known. */
export function Choice({script, chose, choice, odds}) {
  if (!choice) {
    return html`<div class="choice">
      <p class="note"><b>No choice yet</b> · its options, and what each is worth, will appear here</p>
      <p class="reason">A team chooses three things: its character when the spin is wild; whether to move or stay when it wins a Club card on a Planet; and which Finale card to try for.</p>
    </div>`
  }
  const values = odds.values?.[choice.index]
  const loss = value => Math.max(...values) - value
  const worth = loss => (loss < 1e-9 ? "best" : loss < 5e-5 ? "near tie" : `−${(100 * loss).toFixed(2)} pts`)
  const assumed = odds.label === "Exact" ? "" : ` (${odds.label?.toLowerCase()})`
  const item = ({option, label, chosen}, at) =>
    html`<li class=${chosen ? "chosen" : ""}>
      <span class="option">${option in CHARACTERS && html`<${Badge} character=${option}/>`}${label}</span>
      ${values && html`<span><b>${percent(values[at], 2)}</b> <span class="note">${worth(loss(values[at]))}</span></span>`}
      ${chosen && html`<span class="tag">chosen</span>`}
    </li>`
  return html`<div class="choice">
    <p class="note">
      <b>Turn ${chose.number}: ${script.names[choice.team]}, ${choice.question}</b> · ${values ? `their chance after each${assumed}` : "values need the exact solve"}
    </p>
    <ul>${choice.options.map(item)}</ul>
    <p class="reason">${choice.reason}</p>
  </div>`
}
