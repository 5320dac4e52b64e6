// The rivals, from the easiest up, with the player's record against each.
import {percent} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html} from "cranium/components/ui"
import {LEVELS, Strengths} from "cranium/match/parts"
import {Portrait} from "cranium/match/portraits"

export const chanceOf = chance => (chance > 0.99 ? ">99%" : chance < 0.01 ? "<1%" : percent(chance, 0))

/** What an even match would be. */
export const terms = ({name, level, chance}) => `${name}, ${LEVELS[level]} cards: you win ${chanceOf(chance)}`

export function Ladder({bots, chosen, known, onChoose}) {
  const beaten = bots.filter(({record: [won]}) => won).length
  const rung = bot =>
    html`<${Rung} key=${bot.key} ...${bot} rival=${bot.key} chosen=${chosen.includes(bot.key)} onClick=${() => onChoose(bot.key)}/>`
  return html`<section class="card wide">
    <div class="heading"><h2>The ladder: choose one to three rivals</h2><span class="tag">${beaten} of ${bots.length} beaten</span></div>
    <div class="bots">${bots.map(rung)}</div>
    <p class="note">Bars show how often each rival gets a character’s main card right. Your chance is against that rival alone, at ${known ? "your rates for this level" : "a typical player’s rates until you have played"}, if each side always picks its best character.</p>
  </section>`
}

function Rung({rival, name, level, about, rates, chance, record: [won, lost], chosen, onClick}) {
  const mood = won > lost ? "sad" : lost > won ? "happy" : "calm"
  const odds = chance === null ? (rival.startsWith("guest ") ? "" : "…") : chanceOf(chance)
  return html`<${Button} look="bot" aria-pressed=${chosen} onClick=${onClick}>
    <span class="likeness" aria-hidden="true"><${Portrait} rival=${rival} mood=${chosen && mood === "sad" ? "thinking" : mood}/>${won > 0 && html`<i>★</i>`}</span>
    <span class="heading"><b>${name}</b><span class="tag">${level}</span></span>
    <span class="note">${about}</span>
    <${Strengths} rates=${rates.main}/>
    <span class="heading chance">
      <span>${odds && html`You win <b>${odds}</b>`}<small>${won + lost ? `Won ${won}, lost ${lost}` : "No result yet"}</small></span>
      <span class="tick" aria-hidden="true">${chosen ? "✓" : "+"}</span>
    </span>
  <//>`
}
