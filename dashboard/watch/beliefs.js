// What a learner believes about every rate, narrowing on the truth as the game goes.
import {percent} from "cranium/components/dom"
import {useKept} from "cranium/components/kept"
import {Track} from "cranium/components/track"
import {Badge, html, Piece} from "cranium/components/ui"
import {CHARACTERS, DECKS} from "cranium/game"

function Belief({band, truth}) {
  const [value, low, high] = band
  const believed = value === null ? "no belief" : `${percent(value, 0)} (${percent(low, 0)} to ${percent(high, 0)})`
  const words = `${believed}, truly ${percent(truth, 0)}`
  return html`<td><${Track} rate=${band} truth=${truth} title=${words}/><span class="unseen">${words}</span></td>`
}

function summary(bands, truths, turn) {
  const held = bands.flatMap(([value, low, high], at) => (value === null ? [] : [{low, high, truth: truths[at]}]))
  if (!held.length) return "It has no beliefs yet."
  const width = held.reduce((sum, {low, high}) => sum + high - low, 0) / held.length
  const right = held.filter(({low, high, truth}) => low <= truth && truth <= high).length
  return `${turn ? `After turn ${turn}` : "At the start"}, its 95% bands average ${(100 * width).toFixed(0)} points wide, and hold ${right} of ${held.length} true rates (the ticks, which it cannot see).`
}

/** After this `turn`. A very long game has beliefs only for its start. */
export function Beliefs({script: {names, agents, minds, rates}, turn}) {
  const [chosen, choose] = useKept("whose beliefs", 0)
  const {seat, beliefs} = minds.find(mind => mind.seat === chosen) ?? minds[0]
  const noted = Math.min(turn, beliefs.length - 1)
  const known = [...names.keys()].filter(team =>
    beliefs
      .at(-1)
      [team].flat(2)
      .some(value => value !== null),
  )
  const row = (team, character) =>
    html`<tr>
      <th class="note" scope="row"><${Badge} character=${character}/> ${CHARACTERS[character].label}</th>
      ${DECKS.map((_, deck) => html`<${Belief} band=${beliefs[noted][team][deck][character]} truth=${rates[team][deck][character]}/>`)}
    </tr>`
  const rows = team =>
    html`<tbody style="--colour: var(--team-${team})">
      <tr><th scope="rowgroup"><${Piece} seat=${team}/> ${names[team]}</th>${DECKS.map(deck => html`<th class="note" scope="col">${deck}</th>`)}</tr>
      ${CHARACTERS.map((_, character) => row(team, character))}
    </tbody>`
  const tab = mind =>
    html`<button type="button" aria-label=${names[mind.seat]} aria-pressed=${mind.seat === seat} onClick=${() => choose(mind.seat)}><${Piece} seat=${mind.seat}/></button>`
  return html`<section class="card beliefs">
    <div class="heading">
      <h2>What ${agents[seat].split("(")[0]} believes</h2>
      ${minds.length > 1 && html`<div class="minds" role="group" aria-label="Whose beliefs">${minds.map(tab)}</div>`}
    </div>
    <table>${known.sort((a, b) => (b === seat) - (a === seat)).map(rows)}</table>
    <p class="note">${summary(beliefs[noted].flat(2), rates.flat(2), noted)}</p>
  </section>`
}
